// Uncompressed, which every program reads, floats included. So a page is only its directories and then its rows.
#include <tiff.h>

#include "io/formats/codec.hpp"
#include "io/pixels/row_chunks.hpp"

namespace clview {
namespace {

constexpr int rows_in_a_strip = 64;

// For programs that map the samples.
std::size_t aligned(std::size_t bytes) { return (bytes / 16 + 1) * 16; }

void describe_pixels(const OutputRows& rows, Directory& tags) {
  const PixelFormat format = rows.format;
  const auto set = [&](std::uint16_t number, std::uint64_t value, std::size_t count = 1) {
    tags[number] = Field::of(Field::short_number, std::vector(count, value));
  };
  set(TIFFTAG_IMAGEWIDTH, rows.width());
  set(TIFFTAG_IMAGELENGTH, rows.height());
  set(TIFFTAG_BITSPERSAMPLE, 8 * format.sample_bytes(), format.channels);
  set(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  set(TIFFTAG_PHOTOMETRIC, format.gray() ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  set(TIFFTAG_SAMPLESPERPIXEL, format.channels);
  set(TIFFTAG_ROWSPERSTRIP, rows_in_a_strip);
  set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  set(TIFFTAG_SAMPLEFORMAT, format.depth == Depth::f32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT, format.channels);
  if (format.has_alpha()) set(TIFFTAG_EXTRASAMPLES, EXTRASAMPLE_UNASSALPHA);
}

void add_blocks(const OutputRows& rows, Directory& tags) {
  const auto set = [&](std::uint16_t number, std::uint16_t type, Bytes data) {
    if (!data.empty()) tags[number] = {type, {data.begin(), data.end()}};
  };
  set(TIFFTAG_ICCPROFILE, TIFF_UNDEFINED, rows.icc);
  set(tag::xmp, TIFF_BYTE, bytes_of(rows.metadata.xmp));
  set(tag::iptc, TIFF_UNDEFINED, rows.metadata.iptc);
  set(tag::photoshop, TIFF_BYTE, rows.metadata.photoshop);
}

void place_strips(const OutputRows& rows, std::uint64_t start, bool big_tiff, Directory& tags) {
  std::vector<std::uint64_t> offsets;
  std::vector<std::uint64_t> sizes;
  for (int top = 0; top < rows.height(); top += rows_in_a_strip) {
    offsets.push_back(start + top * rows.row_bytes());
    sizes.push_back(std::min(rows_in_a_strip, rows.height() - top) * rows.row_bytes());
  }
  tags[TIFFTAG_STRIPOFFSETS] = Field::of(big_tiff ? Field::long8 : Field::long_number, offsets);
  tags[TIFFTAG_STRIPBYTECOUNTS] = Field::of(Field::long_number, sizes);
}

}  // namespace

void write_tiff(const OutputRows& rows, const WriteOptions& /*options*/, OutputFile& file) {
  constexpr std::size_t classic_limit = 4'000'000'000;
  PageSequence alone;
  PageSequence& pages = rows.pages != nullptr ? *rows.pages : alone;
  DirectoryPlace& place = pages.place;
  const std::size_t pixel_bytes = rows.row_bytes() * rows.height();
  Directories directories = directories_for(rows.metadata, rows.width(), rows.height());
  if (place.start == 0) {
    // Later pages may be larger.
    place.big_tiff = pixel_bytes * (2 * pages.left - 1) > classic_limit;
    pages.order = directories.order;
  } else if (!place.big_tiff && place.start + pixel_bytes > classic_limit) {
    throw Error("its later pages are so much larger than the first that the TIFF would pass 4 GB; split the file");
  }
  directories.order = pages.order;
  describe_pixels(rows, directories.main);
  add_blocks(rows, directories.main);
  // The directories' size does not depend on where the strips are.
  place_strips(rows, 0, place.big_tiff, directories.main);
  const std::size_t head_bytes = aligned(write_directories(directories, place).size());
  place_strips(rows, place.start + head_bytes, place.big_tiff, directories.main);
  place.next_page = --pages.left > 0 ? place.start + head_bytes + aligned(pixel_bytes) : 0;
  Buffer head = write_directories(directories, place);
  head.resize(head_bytes);
  file.write(as_text(head));
  write_rows(rows, file,
             [&](int y, Buffer& chunk) { rows.pack(y, extend(chunk, rows.row_bytes()), directories.order); });
  if (pages.left > 0) file.write(std::string(aligned(pixel_bytes) - pixel_bytes, '\0'));
  place.start = place.next_page;
}

}  // namespace clview
