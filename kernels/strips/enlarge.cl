// A picture `scale` times larger: see pyramid.h. Each small row is widened once, and serves 3 x scale target rows.
#include "common/pyramid.h"
#include "strips/ring.h"
#include "strips/rows.h"

INLINE void widen(global const float* small, int scale, int width, global float* to) {
  floats weights[3];
  spline_weights(to_floats(LANE_INDEX & (scale - 1)), scale, weights);
  for (int x = 0, step = LANES / scale; x < width; x += LANES, small += step) {
    floats sum = 0.0f;
    UNROLL for (int m = 0; m < 3; ++m) {
      floats samples = load_floats(small + m);
      for (int grown = 1; grown < scale; grown *= 2) samples = samples.s0011223344556677;
      sum = multiply_add(samples, weights[m], sum);
    }
    store_floats(to + x, sum);
  }
}

KERNEL run(PASS_PARAMETERS, Scaling own) {
  BEGIN_PASS
  const int scale = own.scale, pitch = args.tile_width + 2 * LANES, row_size = plane_count(&args) * pitch;
  const Planes row = planes_at(&args, pass.scratch, pitch);
  Ring ring = make_ring(row.start + row_size, row_size, 3);
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left;
    for (int y = tile.top, next_small = y / scale; y < tile.bottom; ++y) {
      for (; next_small <= y / scale + 2; ++next_small) {
        load_row(&pass, tile.left / scale, next_small, (width + scale - 1) / scale + 2, row);
        global float* newest = advance_ring(&ring);
        for (int c = 0; c < row_size; c += pitch) widen(row.start + c, scale, width, newest + c);
      }
      floats weights[3];
      spline_weights((float)(y % scale), scale, weights);
      global const float *first = ring_row(ring, 0), *second = ring_row(ring, 1), *third = ring_row(ring, 2);
      for (int x = 0; x < row_size - pitch + width; x += LANES) {
        store_floats(row.start + x, multiply_add(load_floats(third + x), weights[2],
                                                 multiply_add(load_floats(second + x), weights[1],
                                                              load_floats(first + x) * weights[0])));
      }
      store_row(&pass, row, tile, y);
    }
  }
}
