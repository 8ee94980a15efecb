// PNG libraries deflate on one thread, which takes longer than all the rest of a run. Here each part of rows is
// filtered and deflated by itself, and ends on a byte, so that the parts join into one stream.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <array>
#include <memory>
#include <vector>

#include "io/formats/codec.hpp"
#include "io/formats/png/png_filters.hpp"
#include "io/formats/png/png_metadata.hpp"
#include "io/pixels/row_chunks.hpp"

namespace clview {
namespace {

constexpr int rows_between_filter_trials = 16;

void append_number(Buffer& buffer, std::uint32_t number) { append(buffer, number, 4, std::endian::big); }

void write_chunk(OutputFile& file, std::string_view type, Bytes data) {
  Buffer head;
  append_number(head, data.size());
  head.append_range(type);
  Buffer tail;
  append_number(tail, crc32_gzip_refl(crc32_gzip_refl(0, &head[4], 4), data.data(), data.size()));
  for (const Bytes part : {Bytes(head), data, Bytes(tail)}) file.write(std::as_bytes(part));
}

void write_header(const OutputRows& rows, OutputFile& file) {
  file.write("\x89PNG\r\n\x1a\n");
  Buffer header;
  append_number(header, rows.width());
  append_number(header, rows.height());
  header.push_back(8 * rows.format.sample_bytes());
  header.push_back((rows.format.gray() ? 0 : 2) | (rows.format.has_alpha() ? 4 : 0));
  header.resize(13);
  write_chunk(file, "IHDR", header);
}

// The filter that leaves the smallest differences, which is the PNG specification's advice.
RowFilter best_filter(const PngRow& row, const PngRow& above, int step, std::uint8_t* scratch) {
  std::array<std::uint32_t, 5> costs{};
  for (std::size_t filter = 0; filter < costs.size(); ++filter) {
    filter_row(static_cast<RowFilter>(filter), row, above, step, scratch);
    std::uint32_t cost = 0;
    for (const std::uint8_t difference : Bytes(scratch, row.size()))
      cost += std::min<std::uint8_t>(difference, -difference);
    costs[filter] = cost;
  }
  return static_cast<RowFilter>(std::min_element(costs.begin(), costs.end()) - costs.begin());
}

void filter_part(const OutputRows& rows, int top, int bottom, std::uint8_t* out) {
  const int step = rows.format.channels * rows.format.sample_bytes();
  PngRow row(rows.row_bytes());
  PngRow above = row;
  if (top > 0) rows.pack(top - 1, above.data(), std::endian::big);
  RowFilter filter{};
  for (int y = top; y < bottom; ++y, out += 1 + row.size()) {
    rows.pack(y, row.data(), std::endian::big);
    // The first row has nothing above it, so it says little about the next.
    if ((y - top) % rows_between_filter_trials == 0 || y == 1) filter = best_filter(row, above, step, out + 1);
    out[0] = static_cast<std::uint8_t>(filter);
    filter_row(filter, row, above, step, out + 1);
    std::swap(row, above);
  }
}

struct Part {
  std::unique_ptr<std::uint8_t[]> deflated;
  std::size_t deflated_size = 0;
  std::size_t filtered_size = 0;
  std::uint32_t adler = 0;
};

Part deflate_part(const OutputRows& rows, int top, int bottom) {
  const std::size_t size = (bottom - top) * (1 + rows.row_bytes());
  const auto filtered = std::make_unique_for_overwrite<std::uint8_t[]>(size + PngRow::widest_pixel);
  filter_part(rows, top, bottom, filtered.get());

  const std::size_t capacity = compressBound(size) + 1024;
  Part part{.deflated = std::make_unique_for_overwrite<std::uint8_t[]>(capacity),
            .filtered_size = size,
            .adler = isal_adler32(1, filtered.get(), size)};
  const auto workspace = std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL2_DEFAULT);
  isal_zstream stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 2;
  stream.level_buf = workspace.get();
  stream.level_buf_size = ISAL_DEF_LVL2_DEFAULT;
  stream.flush = FULL_FLUSH;
  stream.next_in = filtered.get();
  stream.avail_in = size;
  stream.next_out = part.deflated.get();
  stream.avail_out = capacity;
  if (const int status = isal_deflate_stateless(&stream); status != COMP_OK) throw Error("deflate failed ({})", status);
  part.deflated_size = stream.total_out;
  return part;
}

}  // namespace

void write_png(const OutputRows& rows, const WriteOptions& /*options*/, OutputFile& file) {
  write_header(rows, file);
  for (const auto& [type, data] : png_chunks_for(rows)) write_chunk(file, type, data);
  write_chunk(file, "IDAT", Buffer{0x78, 0x5e});  // the zlib header
  uLong adler = 1;
  for_each_chunk(
      rows.height(), rows_in_a_megabyte(rows.row_bytes()),
      [&](int top, int bottom) { return deflate_part(rows, top, bottom); },
      [&](const Part& part) {
        write_chunk(file, "IDAT", {part.deflated.get(), part.deflated_size});
        adler = adler32_combine(adler, part.adler, static_cast<z_off_t>(part.filtered_size));
      });
  Buffer end{0x03, 0x00};  // an empty final block
  append_number(end, adler);
  write_chunk(file, "IDAT", end);
  write_chunk(file, "IEND", {});
}

}  // namespace clview
