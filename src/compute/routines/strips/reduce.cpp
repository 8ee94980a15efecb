#include <algorithm>

#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_reduce(const Placement& at, int scale) {
  const int rows = 5 * at.planes();
  const int roomy = tuning::level_one_bytes / static_cast<int>(sizeof(float) * rows);
  const Size tile = balanced_tile(at, even_width(at, std::max(roomy / scale, 2 * lanes)), 2);
  const int pitch = round_up((tile.width + 2) * scale, 2 * lanes) + 3 * lanes;
  add_pass(at, {.file = "strips/reduce.cl",
                .rows_read = {.margin = at.rows_read({1, 3 * scale}).margin, .multiplier = scale},
                .work_per_pixel = row_work * scale * scale,
                .general = for_workers(at, tile, rows * pitch, raw_bytes(kernel::Scaling{at.left, at.top, scale}))});
}

}  // namespace clview::strips
