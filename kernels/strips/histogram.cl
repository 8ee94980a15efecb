// Counts R, G and B. Each worker counts in its own memory first.
#include "common/stretch.h"
#include "strips/rows.h"

KERNEL run(PASS_PARAMETERS, Stretch own, global const Extent* extent) {
  BEGIN_PASS
  own = with_ends_found(own, extent);
  global uint* bins = (global uint*)pass.scratch;
  const Planes row = {pass.scratch + 3 * HISTOGRAM_BINS, args.tile_width + LANES, 3, false};
  for (int i = 0; i < 3 * HISTOGRAM_BINS; ++i) bins[i] = 0;
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left;
    for (int y = tile.top; y < tile.bottom; ++y) {
      load_row(&pass, tile.left, y, width, row);
      for (int c = 0; c < 3; ++c) {
        global float* plane = row.start + c * row.pitch;
        for (int x = 0; x < width; x += LANES)
          store_words(plane + x, as_uint16(histogram_bin(own, load_floats(plane + x))));
        for (int x = 0; x < width; ++x) ++bins[c * HISTOGRAM_BINS + ((global const int*)plane)[x]];
      }
    }
  }
  for (int i = 0; i < 3 * HISTOGRAM_BINS; ++i) {
    if (bins[i] != 0) atomic_add((global uint*)target + i, bins[i]);
  }
}
