#include "io/pixels/output_rows.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "core/image/color.hpp"
#include "io/pixels/samples.hpp"

namespace clview {
namespace {

// The usual case: the samples stay as they are, and only channels are left out.
template <class Sample>
void select_channels(const Sample* in, std::size_t pixels, int channels, Sample* out) {
  if (channels == 4) {
    std::copy_n(in, 4 * pixels, out);
  } else if (channels == 3) {
    // One move a pixel: the next pixel overwrites the spare sample.
    for (std::size_t x = 0; x + 1 < pixels; ++x) std::memcpy(out + 3 * x, in + 4 * x, 4 * sizeof(Sample));
    std::copy_n(in + 4 * (pixels - 1), 3, out + 3 * (pixels - 1));
  } else if (channels == 2) {
    for (std::size_t x = 0; x < pixels; ++x) {
      out[2 * x] = in[4 * x];
      out[2 * x + 1] = in[4 * x + 3];
    }
  } else {
    for (std::size_t x = 0; x < pixels; ++x) out[x] = in[4 * x];
  }
}

template <class From, class To>
void convert(const OutputRows& rows, const From* in, To* out) {
  const Layout layout = rows.layout;
  const bool over_black = !layout.alpha && !rows.image.info.opaque;
  const bool mixes_to_gray = layout.gray && !rows.image.info.gray;
  const bool transfers = layout.linear_light != rows.from_linear_light;
  if constexpr (std::is_same_v<From, To>) {
    if (!over_black && !mixes_to_gray && !transfers) return select_channels(in, rows.width(), layout.channels(), out);
  }
  constexpr double unit = 1.0 / full_sample<From>;
  for (const From* const end = in + std::ptrdiff_t{4} * rows.width(); in != end; in += 4) {
    const double alpha = in[3] * unit;
    for (int c = 0; c < (layout.gray ? 1 : 3); ++c) {
      double value =
          unit * (mixes_to_gray ? std::inner_product(luma_weights.begin(), luma_weights.end(), in, 0.0) : in[c]);
      if (over_black) value *= alpha;
      if (transfers) value = layout.linear_light ? srgb_decode(value) : srgb_encode(value);
      *out++ = to_sample<To>(value);
    }
    if (layout.alpha) *out++ = to_sample<To>(alpha);
  }
}

}  // namespace

void OutputRows::pack(int y, std::uint8_t* out, std::endian order) const {
  with_sample_type(image.depth(), [&]<class From>(From) {
    with_sample_type(layout.depth,
                     [&]<class To>(To) { convert(*this, image.row<From>(y), reinterpret_cast<To*>(out)); });
  });
  reorder_bytes({out, row_bytes()}, layout.sample_bytes(), order);
}

void OutputRows::pack_bgr(int y, std::uint8_t* out) const {
  pack(y, out);
  if (layout.gray) return;
  const int channels = layout.channels();
  for (const std::uint8_t* const end = out + row_bytes(); out != end; out += channels) std::swap(out[0], out[2]);
}

std::vector<std::uint8_t> OutputRows::pack_all() const {
  std::vector<std::uint8_t> samples(row_bytes() * height());
  for (int y = 0; y < height(); ++y) pack(y, &samples[y * row_bytes()]);
  return samples;
}

}  // namespace clview
