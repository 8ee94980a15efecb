#include "compute/routines/shapes.hpp"

namespace clview::direct {

void add_resize(const Placement& at, const AxisWeights& axis, bool along_rows) {
  const kernel::Resizing own{.along_rows = along_rows};
  Routine routine{.file = "direct/resize.cl",
                  .tables = {raw_bytes(axis.reaches), raw_bytes(axis.weights)},
                  .work_per_pixel = 1.0 * axis.longest_span(1),
                  .reads_per_pixel = 4};
  set_launches(routine, at, in_columns(at, 1, raw_bytes(own)), CLVIEW_KNOWN(own.along_rows));
  add_pass(at, std::move(routine));
}

}  // namespace clview::direct
