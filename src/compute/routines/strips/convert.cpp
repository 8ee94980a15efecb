#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_convert(const Placement& at) {
  add_pass(at, {.file = "strips/convert.cl", .rows_read = {0}, .work_per_pixel = row_work, .general = row_by_row(at)});
}

}  // namespace clview::strips
