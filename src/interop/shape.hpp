#pragma once

#include <clview/interop.hpp>
#include <cstddef>

namespace clview::interop {

struct Shape {
  int width = 0;
  int height = 0;
  Format format = Format::rgba8;

  [[nodiscard]] std::size_t pixel_bytes() const { return std::size_t{4} << static_cast<int>(format); }
  [[nodiscard]] std::size_t row_bytes() const { return width * pixel_bytes(); }
  [[nodiscard]] std::size_t bytes() const { return height * row_bytes(); }
  [[nodiscard]] std::array<std::size_t, 3> region() const {
    return {static_cast<std::size_t>(width), static_cast<std::size_t>(height), 1};
  }
};

inline constexpr std::array<std::size_t, 3> origin{};

}  // namespace clview::interop
