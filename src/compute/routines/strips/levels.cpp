#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_levels(const Placement& at, kernel::Stretch own) {
  add_pass(at, {.file = "strips/levels.cl",
                .rows_read = {0},
                .work_per_pixel = 2 * row_work,
                .takes_extent = true,
                .general = row_by_row(at, raw_bytes(own))});
}

}  // namespace clview::strips
