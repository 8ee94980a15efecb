#include "io/pixels/channels.hpp"

#include <algorithm>
#include <array>

#include "io/pixels/samples.hpp"

namespace clview {
namespace {

template <class Sample>
std::span<std::array<Sample, 4>> pixels_of(Image& image) {
  return {image.row<std::array<Sample, 4>>(0), image.size().pixels()};
}

}  // namespace

void discard_alpha(Image& image) {
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    for (auto& pixel : pixels_of<Sample>(image)) pixel[3] = full_sample<Sample>;
  });
  image.tags.alpha_channel = false;
}

void discard_alpha_if_all_zero(Image& image) {
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    const auto pixels = pixels_of<Sample>(image);
    if (std::all_of(pixels.begin(), pixels.end(), [](const auto& pixel) { return pixel[3] == 0; }))
      discard_alpha(image);
  });
}

void unpremultiply(Image& image) {
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    for (auto& pixel : pixels_of<Sample>(image)) {
      if (pixel[3] == 0 || pixel[3] == full_sample<Sample>) continue;
      for (int c = 0; c < 3; ++c) pixel[c] = to_sample<Sample>(static_cast<double>(pixel[c]) / pixel[3]);
    }
  });
}

void cmyk_to_rgba(Image& image, bool inverted) {
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    const auto light = [=](double ink) { return inverted ? ink / full_sample<Sample> : 1 - ink / full_sample<Sample>; };
    for (auto& pixel : pixels_of<Sample>(image)) {
      for (int c = 0; c < 3; ++c) pixel[c] = to_sample<Sample>(light(pixel[c]) * light(pixel[3]));
      pixel[3] = full_sample<Sample>;
    }
  });
}

}  // namespace clview
