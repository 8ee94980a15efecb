#include "core/reference/difference.hpp"

#include <cmath>

#include "system/error.hpp"

namespace clview {

Difference difference_between(const Image& result, const Image& expected) {
  if (result.size() != expected.size()) {
    throw Error("the result is {}x{}, and what it is compared with is {}x{}", result.width(), result.height(),
                expected.width(), expected.height());
  }
  Difference difference;
  double squares = 0;
  for (int y = 0; y < result.height(); ++y) {
    for (int x = 0; x < result.width(); ++x) {
      const Rgba a = result.pixel(x, y);
      const Rgba b = expected.pixel(x, y);
      for (int c = 0; c < 4; ++c) {
        if (a[c] == b[c] || (std::isnan(a[c]) && std::isnan(b[c]))) continue;
        const double error = std::isfinite(a[c] - b[c]) ? std::abs(a[c] - b[c]) : HUGE_VAL;
        if (error > difference.largest) difference = {error, x, y};
        if (c < 3) squares += error * error;
      }
    }
  }
  difference.psnr = -10 * std::log10(squares / (3 * static_cast<double>(result.size().pixels())));
  return difference;
}

std::string to_text(const Difference& difference) {
  if (difference.largest == 0) return "the same";
  return fmt::format("largest error {:.3g}/255 at ({}, {}); PSNR {:.1f} dB", 255 * difference.largest, difference.x,
                     difference.y, difference.psnr);
}

}  // namespace clview
