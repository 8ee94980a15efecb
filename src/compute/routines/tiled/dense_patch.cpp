#include <algorithm>

#include "compute/routines/shapes.hpp"

namespace clview::tiled {

bool add_dense_patch(const Placement& at, const Weights& weights) {
  const int largest =
      at.occupancy() == Occupancy::thumbnail ? tuning::largest_patch_on_thumbnails : tuning::largest_patch;
  if (!suits_dense(at, weights) || std::max(weights.width, weights.height) > largest || sums_in_parts(at, weights) ||
      !at.reads_bytes() || !tiles_fit(at.device().limits)) {
    return false;
  }
  add_dense_pass(at, weights, "tiled/dense_patch.cl", true);
  return true;
}

}  // namespace clview::tiled
