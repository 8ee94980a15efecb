#include "compute/weights/median_network.hpp"
#include "compute/routines/shapes.hpp"

namespace clview::tiled {

bool add_median_network(const Placement& at, kernel::Ranking own) {
  const int side = own.footprint.width;
  if (side > tuning::largest_median_network || !tiles_fit(at.device().limits)) return false;
  constexpr int rows = 4;
  const Size tile{32, at.occupancy() == Occupancy::thumbnail ? 8 : 32};
  Launch launch = in_tiles(at, tile, extent(tile.width, tile.height / rows), rows, raw_bytes(own));
  launch.defines += median_network(side, rows);
  launch.local_bytes = sizeof(int) * at.planes() * (tile.width + side - 1) * (tile.height + side - 1);
  Routine routine{.file = "tiled/median_network.cl", .work_per_pixel = 4.0 * side * side, .reads_per_pixel = 1.5};
  set_launches(routine, at, launch, CLVIEW_KNOWN(own.bits));
  add_pass(at, std::move(routine));
  return true;
}

}  // namespace clview::tiled
