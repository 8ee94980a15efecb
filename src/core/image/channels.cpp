#include "core/image/channels.hpp"

#include "system/process/parallel.hpp"

namespace clview {
namespace {

template <int From, int To, class Sample>
void copy_pixels(const Sample* in, std::size_t pixels, Sample* out) {
  std::size_t x = 0;
  if constexpr (From + To == 7) {
    // One move a pixel. Its fourth sample is replaced, by alpha or by the next pixel.
    for (; x + 1 < pixels; ++x) {
      std::memcpy(out + To * x, in + From * x, 4 * sizeof(Sample));
      if (To == 4) out[4 * x + 3] = full_sample<Sample>;
    }
  }
  for (; x < pixels; ++x) store_rgba(load_rgba(in + From * x, From), To, out + To * x);
}

}  // namespace

void copy_channels(const std::byte* in, PixelFormat format, std::size_t pixels, std::byte* out, int channels) {
  if (channels == format.channels) {
    std::copy_n(in, pixels * format.pixel_bytes(), out);
    return;
  }
  with_sample_type(format.depth, [&]<class Sample>(Sample) {
    with_channel_count(format.channels, [&]<class From>(From) {
      with_channel_count(channels, [&]<class To>(To) {
        copy_pixels<From::value, To::value>(reinterpret_cast<const Sample*>(in), pixels,
                                            reinterpret_cast<Sample*>(out));
      });
    });
  });
}

Image with_channels(const Image& image, int channels) {
  ImageInfo info = image.info;
  info.format.channels = channels;
  Image result(info);
  result.tags = image.tags;
  parallel_for_rows(image.height(), rows_in_a_megabyte(image.row_bytes()), [&](int y) {
    copy_channels(image.row<std::byte>(y), image.format(), image.width(), result.row<std::byte>(y), channels);
  });
  return result;
}

}  // namespace clview
