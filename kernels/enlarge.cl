// A picture `scale` times larger: see pyramid.h.
#include "pass.h"
#include "pyramid.h"

// Each target pixel's share of small pixels x / scale to x / scale + 2.
INLINE Pixel enlarged_row(PASS_PARAMETERS, int small_x, int small_y, const floats weights[3]) {
  Pixel sum = NO_PIXEL;
  UNROLL for (int m = 0; m < 3; ++m) {
    Pixel p = read_near(PASS, small_x, small_y, m, 0);
#if STRIPS
#define TWICE(channel) p.channel.s0011223344556677
    for (int grown = 1; grown < args.scale; grown *= 2) p = make_pixel(TWICE(r), TWICE(g), TWICE(b), TWICE(a));
#endif
    sum = accumulate(sum, p, weights[m]);
  }
  return sum;
}

// ROWS is a multiple of the scale.
INLINE void enlarge(PASS_PARAMETERS, global const float* unused) {
  FOR_EACH_BLOCK(x, y) {
    const int small_x = x / args.scale, small_y = y / args.scale;
    floats across[3], down[3];
    spline_weights(to_floats((x + LANE_INDEX) & (args.scale - 1)), args.scale, across);
    Pixel rows[3] = {NO_PIXEL, NO_PIXEL, NO_PIXEL};
    for (int band = -2; band * args.scale < ROWS; ++band) {
      rows[0] = rows[1];
      rows[1] = rows[2];
      rows[2] = enlarged_row(PASS, small_x, small_y + band + 2, across);
      for (int place = 0; band >= 0 && place < args.scale; ++place) {
        spline_weights((float)place, args.scale, down);
        const Pixel sum = accumulate(accumulate(scaled(rows[0], down[0]), rows[1], down[1]), rows[2], down[2]);
        const int row = y + band * args.scale + place;
        if (row < args.target.height) write_sum(PASS, x, row, sum);
      }
    }
  }
}

KERNEL(enlarge)
