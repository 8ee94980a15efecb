#pragma once

#include <optional>
#include <vector>

namespace clview {

inline constexpr int largest_scale = 16;

// A wide blur as: reduce the picture `scale` times, blur it with `taps` along each axis, and enlarge it again.
struct Pyramid {
  int scale = 1;
  std::vector<double> taps;  // none negative, summing to 1
  int reach = 0;             // the small picture starts this many pixels before the centre of the first footprint
};

// The smallest pyramid that, on every picture with samples in [0, 1], stays within tolerance of the blur by `taps`
// along each axis. The bound is worked out from the weights, so it holds for edges and lone points too.
std::optional<Pyramid> fit_pyramid(const std::vector<double>& taps, double tolerance);

}  // namespace clview
