#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "io/formats/bytes.hpp"

namespace clview {

using Pixel8 = std::array<std::uint8_t, 4>;

template <class Pixel>
struct Palette {
  std::vector<Pixel> colours;

  const Pixel& operator[](std::size_t index) const {
    if (index >= colours.size()) fail_damaged("a pixel's colour is not in the palette");
    return colours[index];
  }

  [[nodiscard]] bool gray() const {
    return std::all_of(colours.begin(), colours.end(), [](const Pixel& c) { return c[0] == c[1] && c[1] == c[2]; });
  }
};

}  // namespace clview
