#include "compute/routines/shapes.hpp"

namespace clview::tiled {

void add_reduce(const Placement& at, int scale) {
  constexpr int columns = 128;
  constexpr int rows = 8;
  const kernel::Scaling own{at.left, at.top, scale};
  Launch launch = in_tiles(at, {columns / scale - 2, rows}, extent(columns, 1), rows, raw_bytes(own));
  launch.local_bytes = 4 * sizeof(float) * (columns + 1) * rows;
  Routine routine{.file = "tiled/reduce.cl", .work_per_pixel = 4.0 * scale * scale, .reads_per_pixel = 1.5};
  set_launches(routine, at, launch, CLVIEW_KNOWN(own.scale));
  add_pass(at, std::move(routine));
}

}  // namespace clview::tiled
