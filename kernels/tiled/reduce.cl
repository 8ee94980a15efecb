// A picture `scale` times smaller: down the columns into local memory, then along the rows.
#include "pass.h"
#include "pyramid.h"

ENTRY run(PASS_PARAMETERS, global const float* unused, local float4* tile) {
  KNOWN_ARGUMENTS
  const int scale = args.scale, left = get_group_id(0) * args.tile_width, top = get_group_id(1) * ROWS;
  const int columns = (args.tile_width + 2) * scale, pitch = columns + 1;
  for (int x = get_local_id(0); x < columns; x += get_local_size(0)) {
    Pixel open[2] = {NO_PIXEL, NO_PIXEL};
    UNROLL for (int j = -2; j < ROWS; ++j) {
      Pixel p = reduce_band(PASS, args.left + left * scale - 2 + x, top + j + 2, open);
      if (!args.finish.filters_alpha) p.a = 1.0f;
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
