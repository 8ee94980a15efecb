#include "compute/routines/shapes.hpp"

namespace clview::tiled {

bool add_cubic(const Placement& at, kernel::Resampling own) {
  if (own.side != 4 || !holds(Depth::u8, at.tolerance) || !tiles_fit(at.device().limits)) return false;
  constexpr int side = 32;
  // A turned square spans up to the root of two times its side, and the taps add four.
  constexpr int span = side * 1415 / 1000 + 5;
  own.patch_pitch = span + 2;  // the fewest clashes between memory banks, over all angles
  Launch launch =
      in_tiles(at, {side, side}, at.occupancy() == Occupancy::full ? extent(8, 16) : extent(16, 32), 1, raw_bytes(own));
  launch.local_bytes = patch_bytes(own.patch_pitch, span);
  Routine routine{.file = "tiled/cubic.cl", .work_per_pixel = 16, .reads_per_pixel = 2.5};
  set_launches(routine, at, launch, CLVIEW_KNOWN(own.patch_pitch) + CLVIEW_KNOWN(own.source_is_opaque));
  add_pass(at, std::move(routine));
  return true;
}

}  // namespace clview::tiled
