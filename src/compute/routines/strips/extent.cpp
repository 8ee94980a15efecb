#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_extent(const Placement& at) {
  add_pass(at,
           {.file = "strips/extent.cl", .work_per_pixel = row_work, .adds_to_target = true, .general = row_by_row(at)});
}

}  // namespace clview::strips
