#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_curves(const Placement& at, RawBytes tables, int stride) {
  add_pass(at, {.file = "strips/curves.cl",
                .tables = {std::move(tables)},
                .rows_read = {0},
                .work_per_pixel = 4 * row_work,
                .general = row_by_row(at, raw_bytes(stride))});
}

}  // namespace clview::strips
