#include "compute/routines/shapes.hpp"

namespace clview::direct {

void add_median(const Placement& at, kernel::Ranking own) {
  const double reads = own.bits * own.footprint.width * own.footprint.height;
  Routine routine{.file = "direct/median.cl", .work_per_pixel = reads, .reads_per_pixel = reads};
  set_launches(routine, at, in_columns(at, at.method() == Method::direct ? 1 : 4, raw_bytes(own)),
               CLVIEW_KNOWN(own.bits));
  add_pass(at, std::move(routine));
}

}  // namespace clview::direct
