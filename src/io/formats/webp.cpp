#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <memory>
#include <new>

#include "io/formats/codec.hpp"
#include "io/metadata/orientation.hpp"

namespace clview {
namespace {

using Mux = std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)>;
using DataOwner = std::unique_ptr<WebPData, decltype(&WebPDataClear)>;

Bytes chunk(const Mux& mux, const char* name) {
  WebPData data{};
  WebPMuxGetChunk(mux.get(), name, &data);
  return {data.bytes, data.size};
}

void write_with_profile(Bytes encoded, Bytes profile, OutputFile& file) {
  const WebPData picture{encoded.data(), encoded.size()};
  const WebPData icc{profile.data(), profile.size()};
  const Mux mux(WebPMuxCreate(&picture, 0), WebPMuxDelete);
  WebPData whole{};
  const DataOwner owner(&whole, WebPDataClear);
  if (WebPMuxSetChunk(mux.get(), "ICCP", &icc, 0) != WEBP_MUX_OK || WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK) {
    throw Error("cannot add the ICC profile to a WebP file; use PNG or TIFF");
  }
  file.write(as_text({whole.bytes, whole.size}));
}

}  // namespace

Image read_webp(Bytes file, Notices& notices) {
  file = slice(file, 0, std::size_t{8} + number(slice(file, 4, 4)));
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(file.data(), file.size(), &features) != VP8_STATUS_OK) fail_damaged("its header makes no sense");
  const Size size = checked_size(features.width, features.height);
  const WebPData whole{file.data(), file.size()};
  const Mux mux(WebPMuxCreate(&whole, 0), WebPMuxDelete);

  // The first frame of an animation is a still picture of its own, somewhere on a transparent canvas.
  WebPMuxFrameInfo frame{};
  const DataOwner owner(&frame.bitstream, WebPDataClear);
  WebPData still = whole;
  if (features.has_animation != 0) {
    int frames = 0;
    WebPMuxNumChunks(mux.get(), WEBP_CHUNK_ANMF, &frames);
    note_first_of(frames, "frames", notices);
    still = WebPMuxGetFrame(mux.get(), 1, &frame) == WEBP_MUX_OK ? frame.bitstream : WebPData{};
    Size part;
    if (WebPGetInfo(still.bytes, still.size, &part.width, &part.height) == 0 ||
        frame.x_offset + part.width > size.width || frame.y_offset + part.height > size.height) {
      fail_damaged("its first frame makes no sense");
    }
  }

  const bool alpha = features.has_alpha != 0 || features.has_animation != 0;
  Image image(size, {channel_count(false, alpha), Depth::u8});
  const std::size_t start = frame.y_offset * image.row_bytes() + frame.x_offset * image.format().pixel_bytes();
  const auto decode_into = alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
  if (decode_into(still.bytes, still.size, image.row<std::uint8_t>(0) + start, image.bytes().size() - start,
                  static_cast<int>(image.row_bytes())) == nullptr) {
    fail_damaged("its pixels do not decode");
  }
  const Bytes profile = chunk(mux, "ICCP");
  image.tags.icc_profile.assign(profile.begin(), profile.end());
  image.tags.alpha_channel = features.has_alpha != 0;
  return turn_upright(std::move(image), exif_orientation(chunk(mux, "EXIF")));
}

void write_webp(const OutputRows& rows, const WriteOptions& options, OutputFile& file) {
  WebPConfig config{};
  WebPPicture picture{};
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0)
    throw Error("libwebp is not the version built for");
  const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> picture_owner(&picture, WebPPictureFree);
  config.thread_level = 1;
  if (options.quality == 100) {
    config.lossless = picture.use_argb = 1;
    config.exact = 1;  // keeps the colour under transparent pixels
  } else {
    config.quality = static_cast<float>(options.quality);
  }

  WebPMemoryWriter encoded{};
  const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> owner(&encoded, WebPMemoryWriterClear);
  picture.width = rows.width();
  picture.height = rows.height();
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &encoded;
  const auto load = rows.format.has_alpha() ? WebPPictureImportRGBA : WebPPictureImportRGB;
  if (load(&picture, rows.pack_all().data(), static_cast<int>(rows.row_bytes())) == 0) throw std::bad_alloc();
  if (WebPEncode(&config, &picture) == 0) {
    throw Error("the picture is too much for the WebP encoder (error {}); lower --quality, or use PNG",
                static_cast<int>(picture.error_code));
  }
  const Bytes bytes(encoded.mem, encoded.size);
  rows.tags.icc_profile.empty() ? file.write(as_text(bytes)) : write_with_profile(bytes, rows.tags.icc_profile, file);
}

}  // namespace clview
