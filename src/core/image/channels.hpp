#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "core/image/image.hpp"

// Adding and dropping channels. No sample changes: a missing alpha is full, and grey is the first of three colours.
namespace clview {

template <class Sample>
std::array<Sample, 4> load_rgba(const Sample* pixel, int channels) {
  const Sample alpha = channels % 2 == 0 ? pixel[channels - 1] : full_sample<Sample>;
  if (channels < 3) return {pixel[0], pixel[0], pixel[0], alpha};
  return {pixel[0], pixel[1], pixel[2], alpha};
}

// Returns where the next pixel goes.
template <class Sample>
Sample* store_rgba(const std::array<Sample, 4>& value, int channels, Sample* pixel) {
  pixel[0] = value[0];
  if (channels >= 3) std::copy_n(&value[1], 2, &pixel[1]);
  if (channels % 2 == 0) pixel[channels - 1] = value[3];
  return pixel + channels;
}

// Copies pixels of one format to another number of channels at the same depth.
void copy_channels(const std::byte* in, PixelFormat format, std::size_t pixels, std::byte* out, int channels);

Image with_channels(const Image& image, int channels);

}  // namespace clview
