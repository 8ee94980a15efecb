#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <type_traits>

namespace clview {

enum class Depth { u8, u16, f32 };

std::string_view name(Depth depth);  // as after --depth

constexpr double full_scale(Depth depth) { return depth == Depth::u8 ? 255 : depth == Depth::u16 ? 65535 : 1; }

// How a pixel is stored. Its channels are grey, grey and alpha, RGB, or RGBA, side by side.
struct PixelFormat {
  int channels = 4;
  Depth depth = Depth::u8;

  [[nodiscard]] constexpr bool gray() const { return channels < 3; }
  [[nodiscard]] constexpr bool has_alpha() const { return channels % 2 == 0; }
  [[nodiscard]] constexpr int colours() const { return gray() ? 1 : 3; }
  [[nodiscard]] constexpr std::size_t sample_bytes() const { return std::size_t{1} << static_cast<int>(depth); }
  [[nodiscard]] constexpr std::size_t pixel_bytes() const { return channels * sample_bytes(); }
  bool operator==(const PixelFormat&) const = default;
};

constexpr int channel_count(bool gray, bool alpha) { return (gray ? 1 : 3) + (alpha ? 1 : 0); }
constexpr PixelFormat rgba(Depth depth) { return {4, depth}; }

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

// Calls visit with a zero of the depth's sample type.
template <class Visitor>
decltype(auto) with_sample_type(Depth depth, Visitor&& visit) {
  if (depth == Depth::u8) return visit(std::uint8_t{});
  if (depth == Depth::u16) return visit(std::uint16_t{});
  return visit(float{});
}

// Calls visit with the count as a constant, so that a loop over pixels is compiled for it.
template <class Visitor>
decltype(auto) with_channel_count(int channels, Visitor&& visit) {
  if (channels == 1) return visit(std::integral_constant<int, 1>{});
  if (channels == 2) return visit(std::integral_constant<int, 2>{});
  if (channels == 3) return visit(std::integral_constant<int, 3>{});
  return visit(std::integral_constant<int, 4>{});
}

}  // namespace clview
