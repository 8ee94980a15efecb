#include "io/metadata/orientation.hpp"

#include <algorithm>
#include <array>

namespace clview {
namespace {

// Pixel (x, y) of the result is source[x * step_x + y * step_y]. Tiles keep a quarter turn within the cache.
template <class Pixel>
void gather(const Pixel* source, std::ptrdiff_t step_x, std::ptrdiff_t step_y, Image& result) {
  constexpr int tile = 64;
  for (int top = 0; top < result.height(); top += tile) {
    for (int left = 0; left < result.width(); left += tile) {
      const int right = std::min(left + tile, result.width());
      for (int y = top; y < std::min(top + tile, result.height()); ++y) {
        auto* row = result.row<Pixel>(y);
        for (int x = left; x < right; ++x) row[x] = source[x * step_x + y * step_y];
      }
    }
  }
}

}  // namespace

Image turn_upright(Image stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool transposed = transposes(orientation);
  const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const std::ptrdiff_t across = from_right ? -1 : 1;
  const std::ptrdiff_t down = from_bottom ? -stored.width() : stored.width();

  ImageInfo info = stored.info;
  if (transposed) std::swap(info.size.width, info.size.height);
  Image upright(info);
  upright.tags = std::move(stored.tags);
  with_sample_type(info.depth(), [&]<class Sample>(Sample) {
    with_channel_count(info.format.channels, [&]<class Channels>(Channels) {
      const auto* corner = stored.row<std::array<Sample, Channels::value>>(from_bottom ? stored.height() - 1 : 0) +
                           (from_right ? stored.width() - 1 : 0);
      gather(corner, transposed ? down : across, transposed ? across : down, upright);
    });
  });
  return upright;
}

}  // namespace clview
