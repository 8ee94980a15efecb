#include "compute/routines/shapes.hpp"

namespace clview::direct {

// Tall columns, since each work group ends by adding to the totals.
void add_extent(const Placement& at) {
  add_pass(at,
           {.file = "direct/extent.cl", .work_per_pixel = 4, .adds_to_target = true, .general = in_columns(at, 32)});
}

}  // namespace clview::direct
