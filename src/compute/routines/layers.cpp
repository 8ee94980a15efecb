// Shortcuts spread rounding errors, infinities and NaNs over a whole tile or line. So a picture that may be bright or
// not finite is summed in layers: its dim samples; its bright ones, which count only where the footprint holds one; and
// marks for the rest. Each layer takes the shortcut.
#include "compute/routines/shapes.hpp"

namespace clview {

void add_in_layers(const Placement& at, double taps, bool negative_weights,
                   const std::function<void(const Placement&, bool)>& add_sums) {
  const bool only_plus_infinity = std::isfinite(at.input.trough) && !negative_weights;
  const Storage storage = at.draft.storage_for(at.target_size(), {at.planes(), Depth::f32});
  const kernel::Epilogue& end = at.epilogue;
  const bool sums_are_the_result = at.target_storage() == storage && at.target.steps == 0 && end.gain == 1 &&
                                   end.bias == 0 && !end.reads_original && !end.filters_alpha && !end.clamps;
  const int last_step = std::isfinite(at.input.peak) ? kernel::STEP_KEEP_DIM : kernel::STEP_MARK_NON_FINITE;
  int before = 0;
  const auto add_layer = [&](int step, int joining) {
    Placement layer = at;
    layer.source.steps = with_step(at.source.steps, step);
    layer.input.peak = 1;
    layer.original = {before};
    before = sums_are_the_result && step == last_step ? at.target.surface : at.draft.add_surface(storage);
    layer.target = {before};
    layer.epilogue = {.gain = 1,
                      .filters_alpha = at.epilogue.filters_alpha,
                      .reads_original = joining != 0,
                      .layer = joining,
                      .least_mark = static_cast<float>(0.5 / taps),
                      .spoilt = only_plus_infinity ? std::numeric_limits<float>::infinity()
                                                   : std::numeric_limits<float>::quiet_NaN()};
    // Black's alpha is a dim sample.
    if (at.border == Border::black && step != kernel::STEP_KEEP_DIM) layer.border = Border::transparent;
    add_sums(layer, step >= kernel::STEP_MARK_BRIGHT);
  };
  const bool bright = at.input.finite_peak > static_cast<float>(kernel::BRIGHTEST_DIM);
  if (bright) {
    add_layer(kernel::STEP_MARK_BRIGHT, 0);
    add_layer(kernel::STEP_KEEP_BRIGHT, kernel::LAYER_WHERE_MARKED);
  }
  add_layer(kernel::STEP_KEEP_DIM, bright ? kernel::LAYER_ADDED : 0);
  if (last_step != kernel::STEP_KEEP_DIM) add_layer(last_step, kernel::LAYER_SPOILS);
  if (sums_are_the_result) return;

  Placement last = at;
  last.source = {before};
  last.border = Border::clamp;
  (at.method() == Method::strips ? strips::add_convert : direct::add_convert)(last);
}

}  // namespace clview
