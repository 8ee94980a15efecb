#include "compute/routines/shapes.hpp"

namespace clview::direct {

void add_levels(const Placement& at, kernel::Stretch own) {
  Routine routine{.file = "direct/levels.cl", .work_per_pixel = 4, .takes_extent = true};
  set_launches(routine, at, in_columns(at, at.method() == Method::direct ? 1 : 4, raw_bytes(own)));
  add_pass(at, std::move(routine));
}

}  // namespace clview::direct
