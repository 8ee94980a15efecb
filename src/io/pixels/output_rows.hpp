#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/image/image.hpp"
#include "io/metadata/blocks.hpp"

namespace clview {

// What each page of a TIFF leaves for the next.
struct PageSequence {
  int left = 1;  // to write, this one included
  DirectoryPlace place;
  std::endian order = std::endian::little;
};

// An image as a writer sees it: rows in the file's format, and only the tags that the file may carry.
struct OutputRows {
  const Image& image;
  PixelFormat format;
  Buffer icc;
  Metadata metadata;
  double (*curve)(double) = nullptr;  // from the image's transfer to the file's, if they differ
  PageSequence* pages = nullptr;

  [[nodiscard]] int width() const { return image.width(); }
  [[nodiscard]] int height() const { return image.height(); }
  [[nodiscard]] std::size_t row_bytes() const { return static_cast<std::size_t>(width()) * format.pixel_bytes(); }

  [[nodiscard]] Buffer exif_block() const { return write_directories(directories_for(metadata, width(), height())); }

  // Fills row_bytes() at out, which is aligned for a sample. Without alpha the picture lies over black.
  void pack(int y, std::uint8_t* out, std::endian order = std::endian::native) const;

  // As pack for 8 bits, but with blue first.
  void pack_bgr(int y, std::uint8_t* out) const;

  // Every row, for the libraries that take a picture in one piece.
  [[nodiscard]] std::vector<std::uint8_t> pack_all() const;
};

}  // namespace clview
