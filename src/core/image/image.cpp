#include "core/image/image.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

#include "system/error.hpp"

namespace clview {
namespace {

template <class Sample>
constexpr Sample full_scale = std::is_integral_v<Sample> ? std::numeric_limits<Sample>::max() : 1;

// Whole pixels are combined as words, so that the compiler vectorises the loop.
template <class Sample, class Word>
bool integer_alpha_is_full(const Image& image) {
  Word common = ~Word{};
  for (const Word pixel : std::span(image.row<Word>(0), image.size().pixels())) common &= pixel;
  return std::bit_cast<std::array<Sample, 4>>(common)[3] == full_scale<Sample>;
}

}  // namespace

std::string_view name(Depth depth) { return std::array{"8", "16", "float"}[static_cast<int>(depth)]; }

Size checked_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) throw Error("an image of {}x{} has no pixels", width, height);
  if (width > max_image_side || height > max_image_side) {
    throw Error("{}x{} is past the limit of {} pixels a side", width, height, max_image_side);
  }
  if (width * height > max_image_pixels) {
    throw Error("{}x{} is past the limit of {} megapixels", width, height, max_image_pixels / 1'000'000);
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

Image::Image(Size size, Depth depth)
    : info{.size = checked_size(size.width, size.height), .depth = depth},
      pages_(allocate_pages(size.pixels() * pixel_bytes(depth))) {}

Rgba Image::pixel(int x, int y) const {
  return with_sample_type(depth(), [&]<class Sample>(Sample) {
    const Sample* samples = row<Sample>(y) + std::ptrdiff_t{4} * x;
    Rgba value{};
    for (int c = 0; c < 4; ++c) value[c] = static_cast<double>(samples[c]) / full_scale<Sample>;
    return value;
  });
}

void Image::set_pixel(int x, int y, const Rgba& value) {
  with_sample_type(depth(), [&]<class Sample>(Sample) {
    Sample* samples = row<Sample>(y) + std::ptrdiff_t{4} * x;
    for (int c = 0; c < 4; ++c) {
      if constexpr (std::is_integral_v<Sample>) {
        samples[c] = value[c] > 0 ? static_cast<Sample>(std::lround(std::min(value[c], 1.0) * full_scale<Sample>)) : 0;
      } else {
        samples[c] = static_cast<float>(value[c]);
      }
    }
  });
}

void Image::survey() {
  info.peak = 1;
  if (depth() == Depth::u8) {
    info.opaque = integer_alpha_is_full<std::uint8_t, std::uint32_t>(*this);
  } else if (depth() == Depth::u16) {
    info.opaque = integer_alpha_is_full<std::uint16_t, std::uint64_t>(*this);
  } else {
    // As integers, magnitudes keep their order, and NaN comes above infinity.
    constexpr auto one = std::bit_cast<std::uint32_t>(1.0F);
    constexpr auto infinity = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::infinity());
    std::uint32_t largest = one;
    std::uint32_t alpha_differences = 0;
    for (const auto& floats : std::span(row<std::array<float, 4>>(0), size().pixels())) {
      const auto bits = std::bit_cast<std::array<std::uint32_t, 4>>(floats);
      for (const std::uint32_t sample : bits) largest = std::max(largest, sample & 0x7fffffffU);
      alpha_differences |= bits[3] ^ one;
    }
    info.opaque = alpha_differences == 0;
    info.peak = std::bit_cast<float>(std::min(largest, infinity));
  }
}

}  // namespace clview
