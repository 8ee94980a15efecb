#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/image/channels.hpp"
#include "io/formats/findings.hpp"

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

  mutable bool was_overrun = false;

  // An index past the end is black, as in a browser.
  const Pixel& operator[](std::size_t index) const {
    static constexpr Pixel black{0, 0, 0, full_sample<typename Pixel::value_type>};
    if (index < colours.size()) return colours[index];
    was_overrun = true;
    return black;
  }

  void note_overrun(Findings& findings) const {
    if (was_overrun) findings.note("some pixels name a colour that is not in its palette, and are black");
  }

  [[nodiscard]] bool gray() const {
    return std::all_of(colours.begin(), colours.end(), [](const Pixel& c) { return c[0] == c[1] && c[1] == c[2]; });
  }
  [[nodiscard]] bool has_alpha() const {
    return std::any_of(colours.begin(), colours.end(), [](const Pixel& c) { return c[3] != 255; });
  }
};

// The picture for an image of indices of one byte or two, little-endian, of which `first` stands for the palette's
// first colour.
inline Image look_up(const Image& indices, const Palette<Pixel8>& palette, Findings& findings, std::size_t first = 0) {
  const int channels = channel_count(palette.gray(), palette.has_alpha());
  Image image(indices.size(), {channels, Depth::u8});
  const std::size_t step = indices.format().pixel_bytes();
  const Bytes stored(indices.row<std::uint8_t>(0), indices.bytes().size());
  auto* out = image.row<std::uint8_t>(0);
  for (std::size_t at = 0; at < stored.size(); at += step) {
    out = store_rgba(palette[(step == 1 ? stored[at] : number(stored.subspan(at, 2))) - first], channels, out);
  }
  palette.note_overrun(findings);
  return image;
}

}  // namespace clview
