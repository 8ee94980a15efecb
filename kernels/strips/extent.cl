// The least, the greatest and the sum of the colours, tile by tile.
#include "common/stretch.h"
#include "strips/rows.h"

KERNEL run(PASS_PARAMETERS) {
  BEGIN_PASS
  const Planes row = planes_at(&args, pass.scratch, args.tile_width + LANES);
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left;
    Tally tally = empty_tally();
    for (int y = tile.top; y < tile.bottom; ++y) {
      load_row(&pass, tile.left, y, width, row);
      for (int x = 0; x < width; x += LANES)
        tally_pixel(&tally, load_planes(row, x), row.colours, LANE_INDEX < width - x);
    }
    for (int i = 0; i < LANES; ++i) {
      add_to_extent((global Extent*)target, ((int*)&tally.least)[i], ((int*)&tally.greatest)[i],
                    ((int*)&tally.count)[i], ((float*)&tally.sum)[i], tile.top + i);
    }
  }
}
