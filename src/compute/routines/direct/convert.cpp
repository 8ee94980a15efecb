#include "compute/routines/shapes.hpp"

namespace clview::direct {

void add_convert(const Placement& at) {
  Routine routine{.file = "direct/convert.cl"};
  set_launches(routine, at, in_columns(at, at.method() == Method::direct ? 1 : 4));
  add_pass(at, std::move(routine));
}

}  // namespace clview::direct
