#include "compute/weights/median_network.hpp"
#include "compute/routines/shapes.hpp"

namespace clview::strips {

bool add_median_network(const Placement& at, kernel::Ranking own) {
  const int side = own.footprint.width;
  if (side > tuning::largest_median_network_on_strips) return false;
  constexpr int rows = 4;
  Launch launch = for_keys(at, balanced_tile(at, key_tile_width(at, side + rows - 1), side - 1), own, side + rows - 1);
  launch.defines += median_network(side, rows) +
                    fmt::format("#define ROWS {}\n#define CHANNELS {}\n", rows, at.source_storage().format.channels);
  add_pass(at, {.file = "strips/median_network.cl",
                .rows_read = at.rows_read({side, side}),
                .work_per_pixel = 2.0 * side * side,
                .general = launch});
  return true;
}

}  // namespace clview::strips
