// Takes each colour along its curve. `stride` is from one channel's table to the next, and 0 if they share one.
#include "common/curves.h"
#include "strips/rows.h"

KERNEL run(PASS_PARAMETERS, int stride, global const float* restrict tables) {
  BEGIN_PASS
  const Planes row = planes_at(&args, pass.scratch, args.tile_width + LANES);
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left;
    for (int y = tile.top; y < tile.bottom; ++y) {
      load_row(&pass, tile.left, y, width, row);
      for (int c = 0; c < row.colours; ++c) {
        global float* restrict plane = row.start + c * row.pitch;
        for (int x = 0; x < width; ++x) plane[x] = along_curve(tables + c * stride, plane[x]);
      }
      store_row(&pass, row, tile, y);
    }
  }
}
