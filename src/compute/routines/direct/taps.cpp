#include "compute/routines/shapes.hpp"
#include "compute/weights/tables.hpp"

namespace clview::direct {

void add_taps(const Placement& at, const Weights& weights) {
  const std::vector<kernel::Tap> taps = tap_list(weights);
  const kernel::TapList own{at.footprint(size_of(weights)), static_cast<int>(taps.size())};
  Routine routine{.file = "direct/taps.cl",
                  .tables = {raw_bytes(taps)},
                  .work_per_pixel = own.taps + 1.0,
                  .reads_per_pixel = 1.0 * own.taps};
  set_launches(routine, at, in_columns(at, at.method() == Method::direct ? 1 : 4, raw_bytes(own)));
  add_pass(at, std::move(routine));
}

}  // namespace clview::direct
