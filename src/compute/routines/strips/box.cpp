#include <algorithm>

#include "compute/routines/shapes.hpp"

namespace clview::strips {

bool add_box(const Placement& at, Size box) {
  if (std::max(box.width, box.height) < tuning::shortest_running_sum_on_strips) return false;
  Size tile = balanced_tile(at, even_width(at, 1536 / at.planes() + 4 * box.width), box.height / 2);
  // Rounding errors build up down a tile, so it ends before they matter.
  tile.height = std::min(tile.height, 4096);
  const int lead = round_up(box.width, lanes);
  const int scratch = 2 * lead + 3 * at.planes() * (tile.width + 3 * lead + lanes);
  add_pass(at, {.file = "strips/box.cl",
                .rows_read = at.rows_read(box),
                .work_per_pixel = 2 * row_work,
                .reads_per_pixel = (2 + 1.0 * box.height / tile.height) * (1 + 1.0 * box.width / tile.width),
                .general = for_workers(at, tile, scratch, raw_bytes(at.footprint(box)))});
  return true;
}

}  // namespace clview::strips
