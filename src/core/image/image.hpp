#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/image/pixel_format.hpp"
#include "system/process/pages.hpp"

namespace clview {

inline constexpr int max_image_side = 65535;
inline constexpr std::int64_t max_image_pixels = 500'000'000;

// Kernels read whole vectors, so pixel memory goes on this far past the last pixel.
inline constexpr std::size_t slack_bytes = 256;

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }
  bool operator==(const Size&) const = default;
};

// Throws an Error that names the limit if the size is empty or too large.
Size checked_size(std::int64_t width, std::int64_t height);

// What a picture's values stand for.
enum class ColorSpace {
  srgb,         // encoded by the sRGB curve, as integer files are
  linear,       // light, which is encoded for the screen and for integer files
  unspecified,  // floats from a file that does not say
};

// What is known about a picture without looking at its pixels.
struct ImageInfo {
  Size size;
  PixelFormat format;
  ColorSpace color_space = ColorSpace::srgb;
  bool gray = false;    // R = G = B, however many channels hold them
  bool opaque = false;  // every alpha is full, or there is none
  float peak = 1;       // no sample's magnitude is larger; infinite if one is not finite

  [[nodiscard]] Depth depth() const { return format.depth; }
  [[nodiscard]] bool linear_light() const { return color_space == ColorSpace::linear; }
  [[nodiscard]] int fewest_channels() const { return channel_count(gray, !opaque); }
  bool operator==(const ImageInfo&) const = default;
};

// What a file said beyond its pixels. Filters pass it on untouched.
struct FileTags {
  bool alpha_channel = false;  // the file had one, perhaps all full
  std::vector<std::uint8_t> icc_profile;
  std::optional<double> png_gamma;
  std::optional<int> png_srgb_intent;
  std::optional<std::array<double, 8>> png_chromaticities;
};

using Rgba = std::array<double, 4>;

// Interleaved samples with straight alpha, top row first, with no gaps between rows.
class Image {
 public:
  // All samples are zero. Checks the size before it allocates.
  explicit Image(const ImageInfo& described);
  // Integers are taken for sRGB.
  Image(Size size, PixelFormat format);

  [[nodiscard]] Size size() const { return info.size; }
  [[nodiscard]] int width() const { return info.size.width; }
  [[nodiscard]] int height() const { return info.size.height; }
  [[nodiscard]] Depth depth() const { return info.depth(); }
  [[nodiscard]] PixelFormat format() const { return info.format; }
  [[nodiscard]] std::size_t row_bytes() const { return width() * format().pixel_bytes(); }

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

  template <class Sample>
  std::span<Sample> samples() {
    return {row<Sample>(0), size().pixels() * format().channels};
  }
  template <class Sample>
  [[nodiscard]] std::span<const Sample> samples() const {
    return {row<Sample>(0), size().pixels() * format().channels};
  }

  // Any format as RGBA, with full scale as 1. Setting an integer pixel clamps and rounds.
  [[nodiscard]] Rgba pixel(int x, int y) const;
  void set_pixel(int x, int y, const Rgba& value);

  // Sets info.opaque and info.peak from the pixels. Call it after filling them, unless both are known.
  void survey();

  ImageInfo info;  // its size and format stay as constructed
  FileTags tags;

 private:
  Pages pages_;
};

}  // namespace clview
