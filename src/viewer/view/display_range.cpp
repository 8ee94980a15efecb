#include "viewer/view/display_range.hpp"

#include <algorithm>
#include <cmath>

namespace clview::viewer {
namespace {

// Sharpening a photograph overshoots a little, and that is no reason to wash it out.
bool is_data(const ImageInfo& input, const std::optional<Survey>& survey) {
  const auto beyond = [](double value, double limit) { return std::isfinite(value) && value > limit; };
  if (input.depth() == Depth::f32 && (beyond(input.finite_peak, 1.01) || beyond(-input.trough, 0.01))) return true;
  return survey && (survey->extent.high > 2 || (survey->extent.low < 0 && 4 * survey->mean < -survey->extent.low));
}

}  // namespace

const MapStops& stops_of(ColourMap map) {
  static constexpr MapStops viridis{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                    0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
  static constexpr MapStops diverging{0x0b3c7a, 0x2a71b4, 0x6ca9d4, 0xbddbec, 0xf7f7f7,
                                      0xf9c9b0, 0xe8866a, 0xc03a36, 0x760a1e};
  return map == ColourMap::viridis ? viridis : diverging;
}

void DisplayRange::note(const ImageInfo& input, const ImageInfo& shown, const std::optional<Survey>& survey) {
  // Points that suit counts would leave a photograph black.
  if (std::exchange(depth_, shown.depth()).value_or(shown.depth()) != shown.depth()) chosen_.reset();
  if (survey) extent_ = survey->extent;
  if (chosen_) return;
  if (!is_undecided_about(shown)) {
    automatic_ = false;
  } else if (survey || !automatic_) {
    automatic_ = is_data(input, survey);
  }
}

Range DisplayRange::points_for(Range extent) const {
  if (!automatic_) return chosen_.value_or(Range{});
  // Zero lies in the middle of the signed map.
  if (map == ColourMap::diverging) extent = {std::min(extent.low, -extent.high), std::max(extent.high, -extent.low)};
  return extent.low < extent.high ? extent : Range{};
}

std::optional<Range> DisplayRange::histogram_range() const {
  return held_axis_ ? held_axis_ : automatic_ ? std::nullopt : std::optional(points());
}

}  // namespace clview::viewer
