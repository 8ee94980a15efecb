#include <algorithm>
#include <cmath>

#include "io/formats/jpeg/jpeg_codec.hpp"
#include "io/formats/jpeg/jpeg_segments.hpp"
#include "io/pixels/row_chunks.hpp"

namespace clview {
namespace {

// Either a quality, or the coding of the file that is replaced.
struct JpegSettings {
  int quality = 0;
  const JpegCoding* coding = nullptr;

  // The markers count to eight, and each follows a row of blocks.
  [[nodiscard]] int rows_in_a_restart_cycle() const {
    const int down =
        coding == nullptr ? 2 : std::ranges::max(coding->components, {}, &JpegCoding::Component::down).down;
    return 8 * DCTSIZE * down;
  }
};

void set_coding(jpeg_compress_struct& writer, const JpegSettings& settings) {
  if (settings.coding == nullptr) {
    jpeg_set_quality(&writer, settings.quality, TRUE);
    if (settings.quality > 90)
      writer.comp_info[0].h_samp_factor = writer.comp_info[0].v_samp_factor = 1;  // full chroma
    return;
  }
  if (settings.coding->stores_rgb && writer.num_components == 3) jpeg_set_colorspace(&writer, JCS_RGB);
  const std::vector<JpegCoding::Component>& old = settings.coding->components;
  for (int c = 0; c < writer.num_components; ++c) {
    const JpegCoding::Component& component = old[std::min<std::size_t>(c, old.size() - 1)];
    const auto table = static_cast<int>(
        std::ranges::find(old, component.quantisation, &JpegCoding::Component::quantisation) - old.begin());
    jpeg_add_quant_table(&writer, table, component.quantisation.data(), 100, FALSE);
    writer.comp_info[c].quant_tbl_no = table;
    const bool subsamples = writer.num_components == 3 && old.size() == 3;
    writer.comp_info[c].h_samp_factor = subsamples ? component.across : 1;
    writer.comp_info[c].v_samp_factor = subsamples ? component.down : 1;
  }
}

void set_density(jpeg_compress_struct& writer, const Resolution& resolution) {
  const double larger = std::max(resolution.x, resolution.y);
  if (resolution.has_unit && larger > 65535) return;
  const double scale = resolution.has_unit ? 1 : 10'000 / larger;
  writer.density_unit = resolution.has_unit ? 1 : 0;
  writer.X_density = static_cast<UINT16>(std::max(std::round(scale * resolution.x), 1.0));
  writer.Y_density = static_cast<UINT16>(std::max(std::round(scale * resolution.y), 1.0));
}

// A whole JPEG file of these rows alone, with a restart after each row of blocks.
Buffer encode_chunk(const OutputRows& rows, const JpegSettings& settings, int top, int bottom) {
  const std::vector<JpegSegment> segments = top == 0 ? jpeg_segments_for(rows) : std::vector<JpegSegment>();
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

  JpegCodec<jpeg_compress_struct> codec;
  jpeg_compress_struct& writer = codec.state;
  codec.run([&] {
    jpeg_create_compress(&writer);
    writer.dest = &destination;
    writer.image_width = rows.width();
    writer.image_height = bottom - top;
    writer.input_components = rows.format.channels;
    writer.in_color_space = rows.format.gray() ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&writer);
    set_coding(writer, settings);
    if (rows.metadata.resolution) set_density(writer, *rows.metadata.resolution);
    writer.restart_in_rows = 1;
    jpeg_start_compress(&writer, TRUE);
    for (const auto& [marker, data] : segments) jpeg_write_marker(&writer, marker, data.data(), data.size());
    if (top == 0 && !rows.icc.empty()) jpeg_write_icc_profile(&writer, rows.icc.data(), rows.icc.size());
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
    if (marker == start_of_frame || marker == start_of_frame + 1) {
      chunk[at + 5] = height >> 8;
      chunk[at + 6] = height;
    }
  }
  if (!first) chunk.erase(chunk.begin(), chunk.begin() + static_cast<std::ptrdiff_t>(at));
  if (!last) chunk.back() = JPEG_RST0 + 7;  // in place of the end marker
}

}  // namespace

// Restart markers make rows of blocks independent, so chunks are encoded on all cores and then joined.
void write_jpeg(const OutputRows& rows, const WriteOptions& options, OutputFile& file) {
  const bool keeps_coding = options.replaces_source && !options.quality && rows.metadata.jpeg;
  const JpegSettings settings{options.quality.value_or(default_quality), keeps_coding ? &*rows.metadata.jpeg : nullptr};
  const int restart_cycle = settings.rows_in_a_restart_cycle();
  for_each_chunk(
      rows.height(), (rows_in_a_megabyte(rows.row_bytes()) / restart_cycle + 1) * restart_cycle,
      [&](int top, int bottom) {
        Buffer chunk = encode_chunk(rows, settings, top, bottom);
        fit_chunk(chunk, top == 0, bottom == rows.height(), rows.height());
        return chunk;
      },
      [&](const Buffer& chunk) { file.write(as_text(chunk)); });
}

}  // namespace clview
