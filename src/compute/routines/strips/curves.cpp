#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_curves(const Placement& at, RawBytes tables, int stride) {
  const Size tile{even_width(at, tuning::level_one_bytes / 32), 32};
  add_pass(at, {.file = "strips/curves.cl",
                .tables = {std::move(tables)},
                .rows_read = {0},
                .work_per_pixel = 4 * row_work,
                .general = for_workers(at, tile, 4 * (tile.width + lanes), raw_bytes(stride))});
}

}  // namespace clview::strips
