#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "system/process/pages.hpp"

namespace clview {

inline constexpr int max_image_side = 65535;
inline constexpr std::int64_t max_image_pixels = 500'000'000;

enum class Depth { u8, u16, f32 };

constexpr std::size_t pixel_bytes(Depth depth) { return std::size_t{4} << static_cast<int>(depth); }
std::string_view name(Depth depth);  // as after --depth

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }
  bool operator==(const Size&) const = default;
};

// Throws an Error that names the limit if the size is empty or too large.
Size checked_size(std::int64_t width, std::int64_t height);

// What is known about a picture without looking at its pixels.
struct ImageInfo {
  Size size;
  Depth depth = Depth::u8;
  bool gray = false;          // R = G = B, and it is saved as one channel
  bool opaque = false;        // every alpha is full
  bool linear_light = false;  // float only: sRGB-encoded for the screen and for integer files
  float peak = 1;             // no sample's magnitude is larger; infinite if one is not finite

  bool operator==(const ImageInfo&) const = default;
};

// What a file said beyond its pixels. Filters pass it on untouched.
struct FileTags {
  bool alpha_channel = false;    // the file had one, perhaps all full
  bool integer_samples = false;  // the file held integers, so its values are sRGB-encoded
  std::vector<std::uint8_t> icc_profile;
  std::optional<double> png_gamma;
  std::optional<int> png_srgb_intent;
  std::optional<std::array<double, 8>> png_chromaticities;
};

using Rgba = std::array<double, 4>;

// Interleaved RGBA with straight alpha, top row first, with no gaps between rows.
class Image {
 public:
  // All samples are zero. Checks the size before it allocates.
  Image(Size size, Depth depth);

  [[nodiscard]] Size size() const { return info.size; }
  [[nodiscard]] int width() const { return info.size.width; }
  [[nodiscard]] int height() const { return info.size.height; }
  [[nodiscard]] Depth depth() const { return info.depth; }
  [[nodiscard]] std::size_t row_bytes() const { return width() * pixel_bytes(depth()); }

  std::span<std::byte> bytes() { return {pages_.get(), row_bytes() * height()}; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return {pages_.get(), row_bytes() * height()}; }

  // Sample is std::uint8_t, std::uint16_t or float, to match the depth.
  template <class Sample>
  Sample* row(int y) {
    return reinterpret_cast<Sample*>(pages_.get() + y * row_bytes());
  }
  template <class Sample>
  [[nodiscard]] const Sample* row(int y) const {
    return reinterpret_cast<const Sample*>(pages_.get() + y * row_bytes());
  }

  // Full scale is 1 at every depth. Setting an integer pixel clamps and rounds.
  [[nodiscard]] Rgba pixel(int x, int y) const;
  void set_pixel(int x, int y, const Rgba& value);

  // Sets info.opaque and info.peak from the pixels. Call it after filling them, unless both are known.
  void survey();

  ImageInfo info;  // its size and depth stay as constructed
  FileTags tags;

 private:
  Pages pages_;
};

// Calls visit with a zero of the depth's sample type.
template <class Visitor>
decltype(auto) with_sample_type(Depth depth, Visitor&& visit) {
  if (depth == Depth::u8) return visit(std::uint8_t{});
  if (depth == Depth::u16) return visit(std::uint16_t{});
  return visit(float{});
}

}  // namespace clview
