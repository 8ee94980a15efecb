#include <bit>
#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_resize(const Placement& at, const AxisWeights& across, const AxisWeights& down) {
  const int taps = down.longest_span(1);
  const auto ring_rows = static_cast<int>(std::bit_ceil(static_cast<unsigned>(taps + lanes - 1)));
  const double shrink = 1.0 * at.input.size.width / at.target_size().width;
  const double floats_a_column = at.planes() * (ring_rows + lanes * shrink) + lanes * shrink;
  const int width =
      even_width(at, std::max(static_cast<int>(tuning::level_two_bytes / (sizeof(float) * floats_a_column)), 4 * lanes),
                 4 * lanes);
  const kernel::Resizing own{.columns = across.longest_span(width), .rows = ring_rows};
  const int wide = round_up(own.columns, lanes) + lanes;
  const int scratch = lanes * ((at.planes() + 1) * wide + lanes) + at.planes() * (ring_rows + 1) * (width + lanes);
  const double shrink_down = 1.0 * at.input.size.height / at.target_size().height;
  add_pass(at, {.file = "strips/resize.cl",
                .tables = {raw_bytes(across.reaches), raw_bytes(across.weights), raw_bytes(down.reaches),
                           raw_bytes(down.weights)},
                .work_per_pixel = 2 * row_work * (1 + shrink * shrink_down),
                .general = for_workers(at, balanced_tile(at, width, static_cast<int>(taps / shrink_down)), scratch,
                                       raw_bytes(own))});
}

}  // namespace clview::strips
