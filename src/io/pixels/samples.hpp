#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <type_traits>

// Row loops that the formats share.
namespace clview {

template <class Sample>
inline constexpr Sample full_sample = std::is_integral_v<Sample> ? std::numeric_limits<Sample>::max() : 1;

// Full scale is 1. An integer sample is clamped and rounded.
template <class Sample>
Sample to_sample(double value) {
  if constexpr (std::is_integral_v<Sample>) {
    return static_cast<Sample>(value > 0 ? std::min(value, 1.0) * full_sample<Sample> + 0.5 : 0);  // NaN gives 0
  } else {
    return static_cast<Sample>(value);
  }
}

// Rounds a value on the scale 0 to maximum to the sample's own scale.
template <class Sample>
constexpr Sample rescale(std::uint32_t value, std::uint32_t maximum) {
  return static_cast<Sample>((std::uint64_t{value} * full_sample<Sample> + maximum / 2) / maximum);
}

// The index-th of samples that are packed `bits` each, highest bit first. bits is at most 16.
inline std::uint32_t packed_sample(const std::uint8_t* row, std::size_t index, int bits) {
  if (bits == 8) return row[index];
  const std::size_t end = (index + 1) * bits;
  std::uint32_t window = 0;
  for (std::size_t byte = index * bits / 8; byte * 8 < end; ++byte) window = window << 8 | row[byte];
  return window >> (-end % 8) & ((1U << bits) - 1);
}

// Converts between this machine's byte order and `order`, in place.
inline void reorder_bytes(std::span<std::uint8_t> samples, int sample_bytes, std::endian order) {
  if (order == std::endian::native) return;
  std::uint8_t* const bytes = samples.data();
  if (sample_bytes == 2) {
    for (std::size_t i = 0; i < samples.size(); i += 2) std::swap(bytes[i], bytes[i + 1]);
  } else if (sample_bytes == 4) {
    for (std::size_t i = 0; i < samples.size(); i += 4) std::reverse(bytes + i, bytes + i + 4);
  }
}

// Grey, grey and alpha, RGB or RGBA, as 1 to 4 channels, becomes RGBA.
template <class Sample>
void expand_to_rgba(const Sample* in, int channels, std::size_t pixels, Sample* out) {
  const auto put = [=](std::size_t x, std::array<Sample, 4> pixel) { std::memcpy(out + 4 * x, &pixel, sizeof pixel); };
  constexpr Sample opaque = full_sample<Sample>;
  if (channels == 1) {
    for (std::size_t x = 0; x < pixels; ++x) put(x, {in[x], in[x], in[x], opaque});
  } else if (channels == 2) {
    for (std::size_t x = 0; x < pixels; ++x) put(x, {in[2 * x], in[2 * x], in[2 * x], in[2 * x + 1]});
  } else if (channels == 3) {
    // One move a pixel, which takes along a sample of the next; alpha then replaces it.
    const std::size_t last = pixels - 1;
    for (std::size_t x = 0; x < last; ++x) {
      std::memcpy(out + 4 * x, in + 3 * x, 4 * sizeof(Sample));
      out[4 * x + 3] = opaque;
    }
    put(last, {in[3 * last], in[3 * last + 1], in[3 * last + 2], opaque});
  } else {
    std::copy_n(in, 4 * pixels, out);
  }
}

}  // namespace clview
