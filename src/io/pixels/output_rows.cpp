#include "io/pixels/output_rows.hpp"

#include <algorithm>
#include <numeric>

#include "core/image/channels.hpp"
#include "core/image/color.hpp"
#include "io/pixels/samples.hpp"

namespace clview {
namespace {

template <class From, class To>
void convert(const OutputRows& rows, const From* samples, To* out) {
  const PixelFormat stored = rows.image.format();
  const PixelFormat format = rows.format;
  const bool over_black = !format.has_alpha() && !rows.image.info.opaque;
  const bool mixes_to_gray = format.gray() && !rows.image.info.gray;
  if (stored.depth == format.depth && !over_black && !mixes_to_gray && rows.curve == nullptr) {
    return copy_channels(reinterpret_cast<const std::byte*>(samples), stored, rows.width(),
                         reinterpret_cast<std::byte*>(out), format.channels);
  }
  constexpr double unit = 1.0 / full_sample<From>;
  for (int x = 0; x < rows.width(); ++x, samples += stored.channels) {
    const std::array<From, 4> in = load_rgba(samples, stored.channels);
    const double alpha = in[3] * unit;
    for (int c = 0; c < format.colours(); ++c) {
      double value =
          unit *
          (mixes_to_gray ? std::inner_product(luma_weights.begin(), luma_weights.end(), in.begin(), 0.0) : in[c]);
      if (over_black) value *= alpha;
      if (rows.curve != nullptr) value = rows.curve(value);
      *out++ = to_sample<To>(value);
    }
    if (format.has_alpha()) *out++ = to_sample<To>(alpha);
  }
}

}  // namespace

void OutputRows::pack(int y, std::uint8_t* out, std::endian order) const {
  with_sample_type(image.depth(), [&]<class From>(From) {
    with_sample_type(format.depth,
                     [&]<class To>(To) { convert(*this, image.row<From>(y), reinterpret_cast<To*>(out)); });
  });
  reorder_bytes({out, row_bytes()}, format.sample_bytes(), order);
}

void OutputRows::pack_bgr(int y, std::uint8_t* out) const {
  pack(y, out);
  if (format.gray()) return;
  const int channels = format.channels;
  for (const std::uint8_t* const end = out + row_bytes(); out != end; out += channels) std::swap(out[0], out[2]);
}

std::vector<std::uint8_t> OutputRows::pack_all() const {
  std::vector<std::uint8_t> samples(row_bytes() * height());
  for (int y = 0; y < height(); ++y) pack(y, &samples[y * row_bytes()]);
  return samples;
}

}  // namespace clview
