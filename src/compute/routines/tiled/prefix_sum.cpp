#include "compute/routines/shapes.hpp"

namespace clview::tiled {

// The prefix sums, and then the few taps that read them. It applies where that is quicker, precise enough, and fits.
bool add_prefix_sum(const Placement& at, const Weights& weights) {
  const Weights steps = for_prefix_sums(weights);
  const Size size{at.target_size().width + weights.width, at.target_size().height + weights.height - 1};
  const double error = float_precision * size.width * at.input.peak * magnitude(steps.values);
  if (tuning::cells_for_a_prefix_tap * count_taps(steps) >= count_taps(weights) || error > at.tolerance / 2 ||
      !obstacle(at.draft.storage_for(size, {at.planes(), Depth::f32}), at.device().limits).empty()) {
    return false;
  }
  const auto [sums, taps] = at.split(size, Depth::f32);
  Routine routine{.file = "tiled/prefix_sum.cl", .work_per_pixel = 4};
  set_launches(routine, sums, [&, &sums = sums](bool specialised) {
    Launch launch = in_columns(sums, specialised ? 16 : tuning::general_running_rows,
                               raw_bytes(kernel::Footprint{at.left - 1, at.top, 1, 1}));
    launch.items = extent(size.height, 1);
    launch.group = {32, 1};
    return launch;
  });
  add_pass(sums, std::move(routine));
  direct::add_taps(taps, steps);
  return true;
}

}  // namespace clview::tiled
