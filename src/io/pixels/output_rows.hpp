#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/image/image.hpp"

namespace clview {

// How a file stores a pixel.
struct Layout {
  Depth depth = Depth::u8;
  bool gray = false;
  bool alpha = false;
  bool linear_light = false;

  [[nodiscard]] int channels() const { return (gray ? 1 : 3) + (alpha ? 1 : 0); }
  [[nodiscard]] int sample_bytes() const { return static_cast<int>(pixel_bytes(depth) / 4); }
};

// An image as a writer sees it: rows in the file's layout, and only the tags that the file may carry.
struct OutputRows {
  const Image& image;
  Layout layout;
  FileTags tags;
  bool from_linear_light = false;  // what the image's values are

  [[nodiscard]] int width() const { return image.width(); }
  [[nodiscard]] int height() const { return image.height(); }
  [[nodiscard]] std::size_t row_bytes() const {
    return static_cast<std::size_t>(width()) * layout.channels() * layout.sample_bytes();
  }

  // Fills row_bytes() at out, which is aligned for a sample. Without alpha the picture lies over black.
  void pack(int y, std::uint8_t* out, std::endian order = std::endian::native) const;

  // As pack for 8 bits, but with blue first.
  void pack_bgr(int y, std::uint8_t* out) const;

  // Every row, for the libraries that take a picture in one piece.
  [[nodiscard]] std::vector<std::uint8_t> pack_all() const;
};

}  // namespace clview
