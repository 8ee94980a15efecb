#include <cstdio>  // jpeglib.h needs FILE and size_t first

// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdlib>
#include <memory>
#include <new>

#include "io/formats/codec.hpp"
#include "io/metadata/orientation.hpp"
#include "io/pixels/fourth_channel.hpp"
#include "io/pixels/row_chunks.hpp"

namespace clview {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int icc_marker = JPEG_APP0 + 2;

// libjpeg only warns about missing and corrupt data, and paints it grey. A few of its warnings do no harm to pixels.
bool is_harmless(j_common_ptr codec) {
  const int code = codec->err->msg_code;
  if (code == JWRN_EXTRANEOUS_DATA) {
    // Some cameras pad with zeros or a few stray bytes. More than that, left over from a scan, means it was misread.
    const auto* reader = reinterpret_cast<j_decompress_ptr>(codec);
    const std::uint8_t* end = reader->src->next_input_byte;
    const int count = codec->err->msg_parm.i[0];
    return reader->input_scan_number == 0 || count <= 4 ||
           std::all_of(end - count, end, [](int byte) { return byte == 0; });
  }
  return code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL || code == JWRN_BOGUS_ICC;
}

// Owns a compressor or a decompressor, and turns its errors into exceptions.
template <class State>
class Codec {
 public:
  Codec() {
    state.err = jpeg_std_error(&errors_);
    state.client_data = &escape_;
    errors_.error_exit = [](j_common_ptr codec) { std::longjmp(*static_cast<std::jmp_buf*>(codec->client_data), 1); };
    errors_.emit_message = [](j_common_ptr codec, int level) {
      if (level < 0 && !is_harmless(codec)) codec->err->error_exit(codec);
    };
  }
  ~Codec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&state)); }
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;

  // libjpeg leaves `calls` by longjmp, so nothing with a destructor may live in it.
  template <class Calls>
  void run(Calls calls) {
    if (setjmp(escape_) != 0) fail();
    calls();
  }

  State state{};

 private:
  [[noreturn]] void fail() {
    const int code = errors_.msg_code;
    if (code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (code == JWRN_JPEG_EOF) fail_truncated();
    if (code == JERR_BAD_PRECISION) fail_unsupported(fmt::format("{}-bit JPEG", errors_.msg_parm.i[0]));
    if (code == JERR_SOF_UNSUPPORTED) fail_unsupported("lossless or hierarchical JPEG");
    if (code == JERR_IMAGE_TOO_BIG) throw Error("it is past JPEG's limit of {} pixels a side", JPEG_MAX_DIMENSION);
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&state), message.data());
    if (!state.is_decompressor) throw Error("cannot encode a JPEG: {}", message.data());
    fail_damaged(message.data());
  }

  jpeg_error_mgr errors_{};
  std::jmp_buf escape_{};
};

using Allocation = std::unique_ptr<std::uint8_t*, decltype([](std::uint8_t** memory) { std::free(*memory); })>;

int orientation_of(const jpeg_decompress_struct& reader) {
  for (auto* marker = reader.marker_list; marker != nullptr; marker = marker->next) {
    const Bytes data(marker->data, marker->data_length);
    if (marker->marker == exif_marker && as_text(data).starts_with("Exif")) return exif_orientation(data);
  }
  return 1;
}

// A whole JPEG file of these rows alone, with a restart after each row of blocks.
Buffer encode_chunk(const OutputRows& rows, int quality, int top, int bottom) {
  Buffer row(rows.row_bytes());
  Buffer encoded;
  struct Destination : jpeg_destination_mgr {
    Buffer* buffer;
  } destination{};
  destination.buffer = &encoded;
  destination.init_destination = destination.term_destination = [](j_compress_ptr) {};
  destination.empty_output_buffer = [](j_compress_ptr writer) -> boolean {
    auto& self = *static_cast<Destination*>(writer->dest);
    self.free_in_buffer = self.buffer->size();
    self.next_output_byte = extend(*self.buffer, self.free_in_buffer);
    return TRUE;
  };
  destination.free_in_buffer = 1 << 16;
  destination.next_output_byte = extend(encoded, destination.free_in_buffer);

  Codec<jpeg_compress_struct> codec;
  jpeg_compress_struct& writer = codec.state;
  codec.run([&] {
    jpeg_create_compress(&writer);
    writer.dest = &destination;
    writer.image_width = rows.width();
    writer.image_height = bottom - top;
    writer.input_components = rows.format.channels;
    writer.in_color_space = rows.format.gray() ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&writer);
    jpeg_set_quality(&writer, quality, TRUE);
    if (quality > 90) writer.comp_info[0].h_samp_factor = writer.comp_info[0].v_samp_factor = 1;  // full chroma
    writer.restart_in_rows = 1;
    jpeg_start_compress(&writer, TRUE);
    const Buffer& profile = rows.tags.icc_profile;
    if (top == 0 && !profile.empty()) jpeg_write_icc_profile(&writer, profile.data(), profile.size());
    for (int y = top; y < bottom; ++y) {
      JSAMPROW samples = row.data();
      rows.pack(y, samples);
      jpeg_write_scanlines(&writer, &samples, 1);
    }
    jpeg_finish_compress(&writer);
  });
  encoded.resize(encoded.size() - destination.free_in_buffer);
  return encoded;
}

// Makes a chunk's file into its part of the whole picture's file.
void fit_chunk(Buffer& chunk, bool first, bool last, int height) {
  constexpr std::uint8_t start_of_frame = 0xc0;
  constexpr std::uint8_t start_of_scan = 0xda;
  std::size_t at = 2;
  for (std::uint8_t marker = 0; marker != start_of_scan; at += 2 + number({&chunk[at + 2], 2}, std::endian::big)) {
    marker = chunk[at + 1];
    if (marker == start_of_frame) {
      chunk[at + 5] = height >> 8;
      chunk[at + 6] = height;
    }
  }
  if (!first) chunk.erase(chunk.begin(), chunk.begin() + static_cast<std::ptrdiff_t>(at));
  if (!last) chunk.back() = JPEG_RST0 + 7;  // in place of the end marker
}

}  // namespace

Image read_jpeg(Bytes file, Notices& /*notices*/) {
  Codec<jpeg_decompress_struct> codec;
  jpeg_decompress_struct& reader = codec.state;
  std::uint8_t* profile = nullptr;
  const Allocation profile_owner(&profile);
  unsigned profile_size = 0;
  codec.run([&] {
    jpeg_create_decompress(&reader);
    jpeg_mem_src(&reader, file.data(), file.size());
    jpeg_save_markers(&reader, exif_marker, 0xffff);
    jpeg_save_markers(&reader, icc_marker, 0xffff);
    jpeg_read_header(&reader, TRUE);
    jpeg_read_icc_profile(&reader, &profile, &profile_size);
  });
  const Size size = checked_size(reader.image_width, reader.image_height);
  if (!reader.arith_code) require_data(size, 8 * DCTSIZE2, file.size());  // a Huffman code takes a bit or more
  const int orientation = orientation_of(reader);
  const bool cmyk = reader.num_components == 4;

  const bool gray = reader.num_components == 1;
  Image image(size, {channel_count(gray, cmyk), Depth::u8});
  image.tags.icc_profile.assign(profile, profile + profile_size);
  codec.run([&] {
    reader.out_color_space = cmyk ? JCS_CMYK : gray ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_start_decompress(&reader);
    for (int y = 0; y < size.height; ++y) {
      JSAMPROW row = image.row<std::uint8_t>(y);
      jpeg_read_scanlines(&reader, &row, 1);
    }
    jpeg_finish_decompress(&reader);
  });
  if (cmyk) cmyk_to_rgb(image, reader.saw_Adobe_marker != 0);  // Adobe's programs invert the inks
  return turn_upright(std::move(image), orientation);
}

// Restart markers make rows of blocks independent, so chunks are encoded on all cores and then joined.
void write_jpeg(const OutputRows& rows, const WriteOptions& options, OutputFile& file) {
  constexpr int restart_cycle = 8 * 16;  // the markers count to eight, and a block is up to 16 rows high
  for_each_chunk(
      rows.height(), (rows_in_a_megabyte(rows.row_bytes()) / restart_cycle + 1) * restart_cycle,
      [&](int top, int bottom) {
        Buffer chunk = encode_chunk(rows, options.quality, top, bottom);
        fit_chunk(chunk, top == 0, bottom == rows.height(), rows.height());
        return chunk;
      },
      [&](const Buffer& chunk) { file.write(as_text(chunk)); });
}

}  // namespace clview
