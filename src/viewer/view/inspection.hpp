#pragma once

#include <optional>

#include "viewer/view/display_range.hpp"

namespace clview::viewer {

enum class View { result, split, difference };

// How the result is looked at. None of it changes what is saved.
struct Inspection {
  View view = View::result;
  bool original_held = false;
  double split = 0.5;  // the divider, as a share of the canvas's width
  double difference_gain = 8;
  double exposure_stops = 0;       // for float images
  std::optional<int> last_filter;  // show the picture after this one
  DisplayRange range;
  bool guides = false;  // a grid, for straightening
  bool marks_non_finite = false;
  bool pixel_values = false;
  bool histogram = false;

  [[nodiscard]] bool needs_original() const { return original_held || view != View::result; }
};

}  // namespace clview::viewer
