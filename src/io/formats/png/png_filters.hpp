#pragma once

#include <cstddef>
#include <cstdint>

#include "io/formats/bytes.hpp"

// PNG stores each byte as its difference from a prediction, made from the pixels to the left and above.
namespace clview {

enum class RowFilter : std::uint8_t { none, sub, up, average, paeth };

// A row's bytes, with room for a whole pixel on each side. The one before the row is zero, as PNG wants.
class PngRow {
 public:
  static constexpr std::size_t widest_pixel = 8;

  explicit PngRow(std::size_t size) : bytes_(size + 2 * widest_pixel) {}

  [[nodiscard]] std::size_t size() const { return bytes_.size() - 2 * widest_pixel; }
  std::uint8_t* data() { return &bytes_[widest_pixel]; }
  [[nodiscard]] const std::uint8_t* data() const { return &bytes_[widest_pixel]; }

 private:
  Buffer bytes_;
};

// step is the bytes in a pixel, rounded up. filter_row may write up to widest_pixel bytes past the row.
void filter_row(RowFilter filter, const PngRow& row, const PngRow& above, int step, std::uint8_t* differences);

}  // namespace clview
