#include "compute/routines/shapes.hpp"

namespace clview::direct {

// Tall columns, since each work group ends by adding all its bins to the totals.
void add_histogram(const Placement& at, kernel::Stretch own) {
  add_pass(at, {.file = "direct/histogram.cl",
                .work_per_pixel = 4,
                .adds_to_target = true,
                .takes_extent = true,
                .general = in_columns(at, 32, raw_bytes(own))});
}

}  // namespace clview::direct
