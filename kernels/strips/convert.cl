// A copy, for per-pixel steps that have no other pass to join.
#include "strips/rows.h"

KERNEL run(PASS_PARAMETERS) {
  BEGIN_PASS
  const Planes row = planes_at(&args, pass.scratch, args.tile_width + LANES);
  FOR_EACH_TILE(tile) {
    for (int y = tile.top; y < tile.bottom; ++y) {
      load_row(&pass, tile.left, y, tile.right - tile.left, row);
      store_row(&pass, row, tile, y);
    }
  }
}
