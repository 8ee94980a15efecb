// A picture `scale` times smaller: down the columns into local memory, then along the rows.
#include "common/items.h"
#include "common/pyramid.h"

// Reduces a column. Step n takes `scale` rows, and ends small row n - 2, whose value is returned times scale.
// `open` holds what earlier steps gave to the two rows that are not yet ended.
INLINE Pixel reduce_rows(PASS_PARAMETERS, Scaling own, int x, int step, Pixel open[2]) {
  Pixel sums[3] = {open[0], open[1], NO_PIXEL};
  for (int pair = 0; pair < own.scale; pair += 2) {
    UNROLL for (int place = pair; place < pair + 2; ++place) {
      floats weights[3];
      spline_weights((float)place, own.scale, weights);
      const Pixel p = read_near(PASS, x, own.top + step * own.scale - 2, 0, place);
      UNROLL for (int m = 0; m < 3; ++m) sums[m] = accumulate(sums[m], p, weights[m]);
    }
  }
  open[0] = sums[1];
  open[1] = sums[2];
  return sums[0];
}

kernel void run(PASS_PARAMETERS, Scaling own, local float4* tile) {
  KNOWN_ARGUMENTS
  const int scale = own.scale, left = GROUP_X * args.tile_width, top = GROUP_Y * ROWS;
  const int columns = (args.tile_width + 2) * scale, pitch = columns + 1;
  for (int x = get_local_id(0); x < columns; x += get_local_size(0)) {
    Pixel open[2] = {NO_PIXEL, NO_PIXEL};
    UNROLL for (int j = -2; j < ROWS; ++j) {
      Pixel p = reduce_rows(PASS, own, own.left + left * scale - 2 + x, top + j + 2, open);
      if (!args.epilogue.filters_alpha) p.a = 1.0f;
      if (j >= 0) tile[j * pitch + x] = to_float4(p);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int item = get_local_id(0); item < args.tile_width * ROWS; item += get_local_size(0)) {
    const int x = item / ROWS, y = item % ROWS;
    Pixel sum = NO_PIXEL;
    for (int place = 0; place < scale; ++place) {
      float weights[3];
      spline_weights(place, scale, weights);
      UNROLL for (int m = 0; m < 3; ++m) {
        sum = accumulate(sum, from_float4(tile[y * pitch + (x + 2 - m) * scale + place]), weights[m]);
      }
    }
    if (left + x < args.target.width && top + y < args.target.height) {
      write_sum(PASS, left + x, top + y, scaled(sum, 1.0f / (scale * scale)));
    }
  }
}
