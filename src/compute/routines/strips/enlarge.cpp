#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_enlarge(const Placement& at, int scale) {
  const int rows = 4 * at.planes();
  const Size tile =
      balanced_tile(at, even_width(at, tuning::level_one_bytes / static_cast<int>(sizeof(float) * rows)), scale);
  add_pass(at, {.file = "strips/enlarge.cl",
                .rows_read = {.margin = 4, .divisor = scale},
                .work_per_pixel = row_work,
                .general = for_workers(at, tile, rows * (tile.width + 2 * lanes),
                                       raw_bytes(kernel::Scaling{.scale = scale}))});
}

}  // namespace clview::strips
