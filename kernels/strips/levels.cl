// levels and threshold.
#include "common/stretch.h"
#include "strips/rows.h"

KERNEL run(PASS_PARAMETERS, Stretch own, global const Extent* extent) {
  BEGIN_PASS
  own = with_ends_found(own, extent);
  const Planes row = planes_at(&args, pass.scratch, args.tile_width + LANES);
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left;
    for (int y = tile.top; y < tile.bottom; ++y) {
      load_row(&pass, tile.left, y, width, row);
      for (global float* plane = row.start; plane < row.start + row.colours * row.pitch; plane += row.pitch) {
        for (int x = 0; x < width; x += LANES) store_floats(plane + x, stretched(own, load_floats(plane + x)));
      }
      store_row(&pass, row, tile, y);
    }
  }
}
