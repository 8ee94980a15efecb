#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <memory>
#include <new>

#include "io/color/profiles.hpp"
#include "io/formats/codec.hpp"

namespace clview {
namespace {

using Mux = std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)>;
using DataOwner = std::unique_ptr<WebPData, decltype(&WebPDataClear)>;

Bytes chunk(const Mux& mux, const char* name) {
  WebPData data{};
  WebPMuxGetChunk(mux.get(), name, &data);
  return {data.bytes, data.size};
}

void write_with_chunks(Bytes encoded, const OutputRows& rows, OutputFile& file) {
  const Metadata& metadata = rows.metadata;
  const Buffer exif = metadata.exif.empty() && !metadata.resolution ? Buffer() : rows.exif_block();
  const WebPData picture{encoded.data(), encoded.size()};
  const Mux mux(WebPMuxCreate(&picture, 0), WebPMuxDelete);
  bool succeeded = true;
  const auto add = [&](const char* name, Bytes bytes) {
    const WebPData data{bytes.data(), bytes.size()};
    succeeded = succeeded && (bytes.empty() || WebPMuxSetChunk(mux.get(), name, &data, 0) == WEBP_MUX_OK);
  };
  add("ICCP", rows.icc);
  add("EXIF", exif);
  add("XMP ", bytes_of(metadata.xmp));
  WebPData whole{};
  const DataOwner owner(&whole, WebPDataClear);
  if (!succeeded || WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK)
    throw Error("cannot add the profile and metadata to a WebP file; use PNG or TIFF");
  file.write(as_text({whole.bytes, whole.size}));
}

// The chunks that are whole, with a header that counts just those. libwebp refuses a file if its last is cut short.
Buffer whole_chunks(Bytes file, Findings& findings) {
  constexpr std::array<std::string_view, 9> known{"VP8 ", "VP8L", "VP8X", "ALPH", "ANIM",
                                                  "ANMF", "ICCP", "EXIF", "XMP "};
  const std::size_t declared = std::size_t{8} + number(slice(file, 4, 4));
  if (declared < file.size()) findings.note_trailer(file.subspan(declared));
  Bytes left = file.first(std::min(declared, file.size()));
  Buffer whole;
  append(whole, take(left, 12));
  while (left.size() >= 8 && number(left.subspan(4, 4)) <= left.size() - 8) {
    const Bytes part = take(left, std::size_t{8} + number(left.subspan(4, 4)));
    if (!std::ranges::contains(known, as_text(part.first(4)))) findings.leave_out("a chunk that clview does not know");
    append(whole, part);
    extend(whole, part.size() % 2);
    take(left, std::min(part.size() % 2, left.size()));
  }
  if (as_text(left).starts_with("VP8") || as_text(left).starts_with("ALPH")) fail_truncated();
  if (declared > file.size() || !left.empty()) findings.note("its end is missing, but every pixel is there");
  for (std::size_t i = 0; i < 4; ++i) whole[4 + i] = (whole.size() - 8) >> 8 * i;
  // The header's flags must not promise a chunk that was cut off.
  constexpr std::size_t flags_at = 20;
  if (whole.size() > flags_at && as_text(whole).substr(12, 4) == "VP8X" && declared > file.size()) {
    for (const auto& [name, flag] : {std::pair("EXIF", EXIF_FLAG), {"XMP ", XMP_FLAG}}) {
      if (as_text(left).starts_with(name) || !as_text(whole).contains(name)) whole[flags_at] &= ~flag;
    }
  }
  return whole;
}

}  // namespace

Image read_webp(Bytes stored, Findings& findings) {
  const Buffer file = whole_chunks(stored, findings);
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
    findings.note_first_of(frames, "frames");
    still = WebPMuxGetFrame(mux.get(), 1, &frame) == WEBP_MUX_OK ? frame.bitstream : WebPData{};
    Size part;
    if (WebPGetInfo(still.bytes, still.size, &part.width, &part.height) == 0 ||
        frame.x_offset + part.width > size.width || frame.y_offset + part.height > size.height) {
      fail_damaged("its first frame makes no sense");
    }
  }

  const bool alpha = features.has_alpha != 0 || features.has_animation != 0;
  Image image(size, {channel_count(false, alpha), Depth::u8});
  image.tags.alpha_channel = features.has_alpha != 0;
  const std::size_t start = frame.y_offset * image.row_bytes() + frame.x_offset * image.format().pixel_bytes();
  const auto decode_into = alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
  if (decode_into(still.bytes, still.size, image.row<std::uint8_t>(0) + start, image.bytes().size() - start,
                  static_cast<int>(image.row_bytes())) == nullptr) {
    fail_damaged("its pixels do not decode");
  }
  constexpr int lossy = 1;
  findings.metadata.lossless =
      WebPGetFeatures(still.bytes, still.size, &features) == VP8_STATUS_OK && features.format != lossy;
  if (!mux) findings.leave_out("chunks that make no sense");
  adopt_icc(image.info, chunk(mux, "ICCP"), findings.notices);
  findings.read_exif(chunk(mux, "EXIF"));
  absorb_xmp(findings.metadata, as_text(chunk(mux, "XMP ")));
  return image;
}

void write_webp(const OutputRows& rows, const WriteOptions& options, OutputFile& file) {
  WebPConfig config{};
  WebPPicture picture{};
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0)
    throw Error("libwebp is not the version built for");
  const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> picture_owner(&picture, WebPPictureFree);
  config.thread_level = 1;
  const bool stays_lossless = rows.metadata.lossless && (rows.metadata.format == "WebP" || options.replaces_source);
  const int quality = options.quality.value_or(stays_lossless ? 100 : default_quality);
  if (quality == 100) {
    config.lossless = picture.use_argb = 1;
    config.exact = 1;  // keeps the colour under transparent pixels
  } else {
    config.quality = static_cast<float>(quality);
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
  write_with_chunks({encoded.mem, encoded.size}, rows, file);
}

}  // namespace clview
