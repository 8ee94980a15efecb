#include "core/image/test_pattern.hpp"

#include <random>

namespace clview {

Image make_picture(Size size, PixelFormat format, Pattern pattern, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> uniform;
  Image image(size, format);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      Rgba value{uniform(random), uniform(random), uniform(random), uniform(random)};
      if (pattern == Pattern::shapes) {
        const bool in_square =
            4 * y >= size.height && 4 * y < 3 * size.height && 3 * x >= size.width && 6 * x < 5 * size.width;
        for (double& sample : value) sample = in_square || sample > 0.998 ? 1 : 0;
        value[3] = 0.5 + value[3] / 2;
      }
      if (3 * y < size.height - 2 && 2 * x < size.width) value[3] = 0;
      image.set_pixel(x, y, value);
    }
  }
  image.survey();
  return image;
}

}  // namespace clview
