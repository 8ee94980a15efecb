#pragma once

#include <string>

#include "core/image/image.hpp"

namespace clview {

// How far apart two pictures of one size are, over all four channels. Full scale is 1.
struct Difference {
  double largest = 0;  // infinite where only one of them is finite
  int x = 0;
  int y = 0;
  double psnr = 0;  // in decibels, of the colours; infinite if they are the same

  // Rounding to a float's precision is allowed for.
  [[nodiscard]] bool is_within(double levels) const { return largest * 255 <= levels + 1e-4; }
};

// Throws an Error if their sizes differ.
Difference difference_between(const Image& result, const Image& expected);

std::string to_text(const Difference& difference);

}  // namespace clview
