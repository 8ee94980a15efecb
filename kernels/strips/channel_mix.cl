// The convolution of channel_mix.h, over a ring of rows.
#include "common/channel_mix.h"
#include "strips/ring.h"
#include "strips/rows.h"

INLINE Planes rgba_planes(global float* start, int pitch) {
  const Planes planes = {start, pitch, 3, true};
  return planes;
}

KERNEL run(PASS_PARAMETERS, ChannelMix own, global const MixedTap* taps) {
  BEGIN_PASS
  const Footprint f = own.footprint;
  const Epilogue how = args.epilogue;
  const int pitch = args.tile_width + LANES + padded(f.width - 1, LANES);
  const Planes sums = planes_at(&args, pass.scratch, pitch);
  Ring ring = make_ring(pass.scratch + 4 * pitch, 4 * pitch, f.height);
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left;
    for (int y = tile.top - f.height + 1; y < tile.bottom; ++y) {
      load_row(&pass, tile.left + f.left, y + f.top + f.height - 1, width + f.width - 1,
               rgba_planes(advance_ring(&ring), pitch));
      if (y < tile.top) continue;
      for (int x = 0; x < width; x += LANES) {
#define NEAR(i, j) load_planes(rgba_planes(ring_row(ring, j), pitch), x + (i))
        Pixel sum;
        MIX_CHANNELS(sum, own, taps, NEAR(i, j), how.filters_alpha,
                     NEAR(how.original_x - f.left, how.original_y - f.top).a)
        store_planes(sums, x, sum);
      }
      store_row(&pass, sums, tile, y);
    }
  }
}
