#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_convert(const Placement& at) {
  const Size tile{even_width(at, tuning::level_one_bytes / 16), 32};
  add_pass(at, {.file = "strips/convert.cl",
                .rows_read = {0},
                .work_per_pixel = row_work,
                .general = for_workers(at, tile, 4 * (tile.width + lanes))});
}

}  // namespace clview::strips
