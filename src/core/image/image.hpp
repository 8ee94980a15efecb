#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/image/color_profile.hpp"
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

// How a picture's values stand for light.
enum class Transfer {
  encoded,      // by its profile's curves, or else by sRGB's, as in every integer file
  linear,       // floats that are light itself, and are encoded for the screen and for integer files
  unspecified,  // floats from a file that does not say
};

// What is known about a picture without looking at its pixels.
struct ImageInfo {
  Size size;
  PixelFormat format;
  Transfer transfer = Transfer::encoded;
  std::shared_ptr<const ColorProfile> profile;  // null for sRGB that no file has stated
  bool gray = false;                            // R = G = B, however many channels hold them
  bool opaque = false;                          // every alpha is full, or there is none
  float peak = 1;                               // no sample's magnitude is larger; infinite if one is not finite
  float trough = 0;         // no colour is less, and no alpha is negative; minus infinity if that is not known
  bool moved = false;       // filters have taken pixels from where the file had them
  bool transposed = false;  // they have turned its rows into columns
  float finite_peak = 1;    // no finite sample is larger

  [[nodiscard]] Depth depth() const { return format.depth; }
  [[nodiscard]] bool linear_light() const { return transfer == Transfer::linear; }
  [[nodiscard]] bool has_srgb_colours() const { return !profile || profile->like_srgb; }
  // Whether --linear has a curve to undo, and whether that is another than sRGB's.
  [[nodiscard]] bool has_curves() const { return transfer == Transfer::encoded && !(profile && profile->linear); }
  [[nodiscard]] bool has_own_curves() const { return has_curves() && profile && !profile->decoding.empty(); }
  [[nodiscard]] int fewest_channels() const { return channel_count(gray, !opaque); }
  bool operator==(const ImageInfo&) const = default;
};

struct Metadata;  // of src/io

// What a file said beyond its pixels and their colours. Filters pass it on untouched.
struct FileTags {
  bool alpha_channel = false;  // the file had one, perhaps all full
  std::shared_ptr<const Metadata> metadata;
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

  // By the pixels, whatever info says.
  [[nodiscard]] bool alpha_is_full() const;
  [[nodiscard]] bool is_gray() const;
  [[nodiscard]] bool is_invisible() const;  // every alpha is zero

  // The least and the greatest of its finite, visible colours.
  [[nodiscard]] std::pair<double, double> extent() const;

  // Sets info's opaque, peak and trough from the pixels. Call it after filling them, unless those are known.
  void survey();

  ImageInfo info;  // its size and format stay as constructed
  FileTags tags;

 private:
  Pages pages_;
};

}  // namespace clview
