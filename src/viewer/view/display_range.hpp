#pragma once

#include <array>
#include <optional>

#include "compute/job.hpp"

namespace clview::viewer {

enum class ShownChannel { all, red, green, blue, alpha };
enum class ColourMap { none, viridis, diverging };

// 0xRRGGBB, at even steps from black's place to white's.
using MapStops = std::array<unsigned, 9>;
const MapStops& stops_of(ColourMap map);

// Which values are shown as black and as white. Full scale is 1.
class DisplayRange {
 public:
  // Until one of these is called, it is automatic for float data that does not lie from 0 to 1, and otherwise full.
  void choose(Range points) { chosen_ = points, automatic_ = false; }
  void choose_automatic() { chosen_ = Range{}, automatic_ = true; }

  // For each picture that is shown. `input` is the chain's.
  void note(const ImageInfo& input, const ImageInfo& shown, const std::optional<Survey>& survey);

  [[nodiscard]] bool automatic() const { return automatic_; }
  [[nodiscard]] bool full() const { return !automatic_ && points() == Range{}; }
  // Whether it would like to know a result's extent, if it is of this kind.
  [[nodiscard]] bool is_undecided_about(const ImageInfo& picture) const {
    return !chosen_ && picture.depth() == Depth::f32 && !picture.linear_light();
  }
  [[nodiscard]] Range points() const { return points_for(extent_); }
  [[nodiscard]] Range points_for(Range extent) const;
  [[nodiscard]] Range extent() const { return extent_; }

  // While a point is dragged, the histogram's axis stands still.
  void hold_axis(std::optional<Range> axis) { held_axis_ = axis; }
  [[nodiscard]] std::optional<Range> histogram_range() const;

  ShownChannel channel = ShownChannel::all;
  ColourMap map = ColourMap::none;

 private:
  std::optional<Range> chosen_;
  bool automatic_ = false;
  Range extent_;
  std::optional<Depth> depth_;
  std::optional<Range> held_axis_;
};

}  // namespace clview::viewer
