// A picture `scale` times larger: see pyramid.h.
#include "common/items.h"
#include "common/pyramid.h"

// The target pixel's share of small pixels x to x + 2.
INLINE Pixel enlarged_row(PASS_PARAMETERS, int x, int y, const float weights[3]) {
  Pixel sum = NO_PIXEL;
  UNROLL for (int m = 0; m < 3; ++m) sum = accumulate(sum, read_near(PASS, x, y, m, 0), weights[m]);
  return sum;
}

// ROWS is a multiple of the scale.
kernel void run(PASS_PARAMETERS, Scaling own) {
  KNOWN_ARGUMENTS
  FOR_EACH_BLOCK(x, y) {
    const int small_x = x / own.scale, small_y = y / own.scale;
    float across[3], down[3];
    spline_weights(x & (own.scale - 1), own.scale, across);
    Pixel rows[3] = {NO_PIXEL, NO_PIXEL, NO_PIXEL};
    for (int step = -2; step * own.scale < ROWS; ++step) {
      rows[0] = rows[1];
      rows[1] = rows[2];
      rows[2] = enlarged_row(PASS, small_x, small_y + step + 2, across);
      for (int place = 0; step >= 0 && place < own.scale; ++place) {
        spline_weights(place, own.scale, down);
        const Pixel sum = accumulate(accumulate(scaled(rows[0], down[0]), rows[1], down[1]), rows[2], down[2]);
        const int row = y + step * own.scale + place;
        if (row < args.target.height) write_sum(PASS, x, row, sum);
      }
    }
  }
}
