#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/image/image.hpp"
#include "core/parse/text.hpp"
#include "io/formats/bytes.hpp"
#include "io/formats/findings.hpp"
#include "io/image_file.hpp"
#include "io/pixels/output_rows.hpp"
#include "system/error.hpp"
#include "system/files/files.hpp"

// One reader and one writer for each format. A reader returns the image as it is stored, in the file's own channels.
// Its errors do not name the file: read_image adds that.
namespace clview {

Image read_bmp(Bytes file, Findings& findings);
Image read_gif(Bytes file, Findings& findings);
Image read_hdr(Bytes file, Findings& findings);
Image read_jpeg(Bytes file, Findings& findings);
Image read_netpbm(Bytes file, Findings& findings);
Image read_png(Bytes file, Findings& findings);
Image read_tga(Bytes file, Findings& findings);
Image read_tiff(Bytes file, Findings& findings);
Image read_webp(Bytes stored, Findings& findings);

// Where each page's directory lies. read_tiff reads the one that the header points to.
std::vector<std::uint64_t> tiff_page_directories(Bytes file);
void make_first_directory(std::span<std::byte> tiff, std::uint64_t directory);

// Without the dot.
std::string lower_case_extension(const std::filesystem::path& path);

// TGA has no signature, only a header whose fields must make sense.
bool looks_like_tga(Bytes file);
// Nor has a BMP without its file header, as a clipboard holds it.
bool looks_like_bare_bmp(Bytes file);

bool is_written_extension(std::string_view extension);

void write_bmp(const OutputRows& rows, const WriteOptions& options, OutputFile& file);
void write_hdr(const OutputRows& rows, const WriteOptions& options, OutputFile& file);
void write_jpeg(const OutputRows& rows, const WriteOptions& options, OutputFile& file);
void write_pbm(const OutputRows& rows, const WriteOptions& options, OutputFile& file);
void write_pfm(const OutputRows& rows, const WriteOptions& options, OutputFile& file);
void write_png(const OutputRows& rows, const WriteOptions& options, OutputFile& file);
void write_pnm(const OutputRows& rows, const WriteOptions& options, OutputFile& file);
void write_tga(const OutputRows& rows, const WriteOptions& options, OutputFile& file);
void write_tiff(const OutputRows& rows, const WriteOptions& options, OutputFile& file);
void write_webp(const OutputRows& rows, const WriteOptions& options, OutputFile& file);

// For a header of text: each line of the texts, after a hash.
inline std::string comment_lines(const Metadata& metadata) {
  std::string lines;
  for (const TextEntry& entry : metadata.texts) {
    const std::string comment = entry.as_comment();
    for (const std::string_view line : words(comment, "\r\n")) lines += fmt::format("# {}\n", line);
  }
  return lines;
}

inline Error unsupported(std::string_view what) {
  return Error("{} is not supported; convert it to PNG, TIFF or JPEG first", what);
}

[[noreturn]] inline void fail_unsupported(std::string_view what) { throw unsupported(what); }

// Refuses, before any allocation, a header that `available` bytes could not fill at the format's best compression.
inline void require_data(Size size, double most_pixels_a_byte, std::size_t available) {
  if (static_cast<double>(size.pixels()) > most_pixels_a_byte * static_cast<double>(available)) {
    fail_damaged(fmt::format("it is far too short for {}x{} pixels", size.width, size.height));
  }
}

}  // namespace clview
