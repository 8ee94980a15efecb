#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/image/pixel_format.hpp"

// Row loops that the formats share.
namespace clview {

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
inline void reorder_bytes(std::span<std::uint8_t> samples, std::size_t sample_bytes, std::endian order) {
  if (order == std::endian::native) return;
  std::uint8_t* const bytes = samples.data();
  if (sample_bytes == 2) {
    for (std::size_t i = 0; i < samples.size(); i += 2) std::swap(bytes[i], bytes[i + 1]);
  } else if (sample_bytes == 4) {
    for (std::size_t i = 0; i < samples.size(); i += 4) std::reverse(bytes + i, bytes + i + 4);
  }
}

}  // namespace clview
