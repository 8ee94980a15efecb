#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/image/image.hpp"
#include "io/formats/bytes.hpp"
#include "io/image_file.hpp"
#include "io/pixels/output_rows.hpp"
#include "system/error.hpp"
#include "system/files/files.hpp"

// One reader and one writer for each format. A reader returns the image upright, in the file's own channels.
// Its errors do not name the file: read_image adds that.
namespace clview {

Image read_bmp(Bytes file, Notices& notices);
Image read_gif(Bytes file, Notices& notices);
Image read_hdr(Bytes file, Notices& notices);
Image read_jpeg(Bytes file, Notices& notices);
Image read_netpbm(Bytes file, Notices& notices);
Image read_png(Bytes file, Notices& notices);
Image read_tga(Bytes file, Notices& notices);
Image read_tiff(Bytes file, Notices& notices);
Image read_webp(Bytes file, Notices& notices);

// Without the dot.
std::string lower_case_extension(const std::filesystem::path& path);

// TGA has no signature, only a header whose fields must make sense.
bool looks_like_tga(Bytes file);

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

inline void note_first_of(std::size_t count, std::string_view parts, Notices& notices) {
  if (count > 1) notices.push_back(fmt::format("only the first of {} {} is used", count, parts));
}

}  // namespace clview
