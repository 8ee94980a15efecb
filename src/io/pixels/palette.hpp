#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/image/channels.hpp"
#include "io/formats/bytes.hpp"

namespace clview {

using Pixel8 = std::array<std::uint8_t, 4>;

// Grey keeps the first colour, and a format without alpha drops it.
inline void put_pixel(Image& image, std::size_t x, int y, const Pixel8& pixel) {
  const int channels = image.format().channels;
  store_rgba(pixel, channels, image.row<std::uint8_t>(y) + x * channels);
}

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
  [[nodiscard]] bool has_alpha() const {
    return std::any_of(colours.begin(), colours.end(), [](const Pixel& c) { return c[3] != 255; });
  }
};

}  // namespace clview
