#include "compute/routines/shapes.hpp"
#include "compute/weights/pyramid.hpp"

namespace clview::tiled {

void add_enlarge(const Placement& at, int scale) {
  const kernel::Scaling own{.scale = scale};
  Routine routine{.file = "tiled/enlarge.cl", .work_per_pixel = 6};
  set_launches(routine, at, in_columns(at, largest_scale, raw_bytes(own)), CLVIEW_KNOWN(own.scale));
  add_pass(at, std::move(routine));
}

}  // namespace clview::tiled
