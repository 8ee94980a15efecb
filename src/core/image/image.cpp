#include "core/image/image.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

#include "core/image/channels.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

// Samples are combined as whole words, so that the compiler vectorises the loop.
template <class Sample>
bool every_alpha_is_full(const Image& image) {
  constexpr std::size_t word_samples = sizeof(std::uint64_t) / sizeof(Sample);
  const std::span<const Sample> samples = image.samples<Sample>();
  std::uint64_t common = ~std::uint64_t{};
  for (const std::uint64_t word : std::span(image.row<std::uint64_t>(0), samples.size() / word_samples)) common &= word;
  const auto full = [step = static_cast<std::size_t>(image.format().channels)](std::span<const Sample> pixels) {
    for (std::size_t i = step - 1; i < pixels.size(); i += step) {
      if (pixels[i] != full_sample<Sample>) return false;
    }
    return true;
  };
  if constexpr (std::is_integral_v<Sample>) {
    return full(std::bit_cast<std::array<Sample, word_samples>>(common)) &&
           full(samples.last(samples.size() % word_samples));
  } else {
    return full(samples);
  }
}

constexpr auto infinite_bits = std::bit_cast<std::int32_t>(std::numeric_limits<float>::infinity());

// As integers, magnitudes keep their order, and NaN comes above infinity.
std::int32_t largest_bits(std::span<const float> samples, std::int32_t limit) {
  auto largest = std::bit_cast<std::int32_t>(1.0F);
  for (const float sample : samples) {
    const std::int32_t bits = std::bit_cast<std::int32_t>(sample) & 0x7fffffff;
    largest = std::max(largest, bits <= limit ? bits : 0);
  }
  return largest;
}

// As unsigned integers, negative floats come above the others, and further from zero is higher.
float trough_of(const Image& image) {
  const std::span<const float> samples = image.samples<float>();
  auto furthest = std::bit_cast<std::uint32_t>(-0.0F);
  for (const float sample : samples) furthest = std::max(furthest, std::bit_cast<std::uint32_t>(sample));
  const auto least = std::bit_cast<float>(furthest);
  if (least == 0) return 0;
  return std::isnan(least) || !image.info.opaque ? -std::numeric_limits<float>::infinity() : least;
}

bool every_pixel(const Image& image, const auto& holds) {
  return with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    const std::span samples = image.samples<Sample>();
    const int channels = image.format().channels;
    for (std::size_t i = 0; i < samples.size(); i += channels) {
      if (!holds(load_rgba(&samples[i], channels))) return false;
    }
    return true;
  });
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

Image::Image(const ImageInfo& described)
    : info(described),
      pages_(allocate_pages(checked_size(width(), height()).pixels() * format().pixel_bytes() + slack_bytes)) {
  info.gray = info.gray || format().gray();
  info.opaque = info.opaque || !format().has_alpha();
}

Image::Image(Size size, PixelFormat format)
    : Image(ImageInfo{size, format, format.depth == Depth::f32 ? Transfer::unspecified : Transfer::encoded}) {}

Rgba Image::pixel(int x, int y) const {
  return with_sample_type(depth(), [&]<class Sample>(Sample) {
    const auto samples = load_rgba(row<Sample>(y) + std::ptrdiff_t{format().channels} * x, format().channels);
    Rgba value{};
    for (int c = 0; c < 4; ++c) value[c] = static_cast<double>(samples[c]) / full_sample<Sample>;
    return value;
  });
}

void Image::set_pixel(int x, int y, const Rgba& value) {
  with_sample_type(depth(), [&]<class Sample>(Sample) {
    std::array<Sample, 4> samples{};
    std::transform(value.begin(), value.end(), samples.begin(), to_sample<Sample>);
    store_rgba(samples, format().channels, row<Sample>(y) + std::ptrdiff_t{format().channels} * x);
  });
}

bool Image::alpha_is_full() const {
  return !format().has_alpha() ||
         with_sample_type(depth(), [&]<class Sample>(Sample) { return every_alpha_is_full<Sample>(*this); });
}

bool Image::is_gray() const {
  return every_pixel(*this, [](const auto& p) { return p[0] == p[1] && p[1] == p[2]; });
}

bool Image::is_invisible() const {
  return every_pixel(*this, [](const auto& p) { return p[3] == 0; });
}

std::pair<double, double> Image::extent() const {
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  every_pixel(*this, [&](const auto& p) {
    for (const double sample : std::span(p).first(p[3] == 0 ? 0 : 3)) {
      if (std::isfinite(sample))
        std::tie(least, greatest) = std::pair(std::min(least, sample), std::max(greatest, sample));
    }
    return true;
  });
  return {least / full_scale(depth()), greatest / full_scale(depth())};
}

void Image::survey() {
  info.opaque = alpha_is_full();
  info.peak = info.finite_peak = 1;
  info.trough = 0;
  if (depth() != Depth::f32) return;
  const std::int32_t largest = largest_bits(samples<float>(), std::numeric_limits<std::int32_t>::max());
  info.peak = std::bit_cast<float>(std::min(largest, infinite_bits));
  info.finite_peak =
      largest < infinite_bits ? info.peak : std::bit_cast<float>(largest_bits(samples<float>(), infinite_bits - 1));
  info.trough = largest > infinite_bits ? -info.peak : trough_of(*this);
}

}  // namespace clview
