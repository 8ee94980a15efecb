// Any window. A work item keeps COLUMNS x ROWS sums in registers. The weights come column by column.
#include "pass.h"
#include "slide.h"

kernel void run(PASS_PARAMETERS, WEIGHTS float* weights) {
  KNOWN_ARGUMENTS
  const int x = get_global_id(0) * COLUMNS, y = get_global_id(1) * ROWS;
  if (x >= args.target.width || y >= args.target.height) return;
  const int stride = padded(args.window_height, WEIGHT_PADDING);

  Pixel sums[COLUMNS][ROWS];
  UNROLL for (int c = 0; c < COLUMNS; ++c) {
    UNROLL for (int j = 0; j < ROWS; ++j) sums[c][j] = NO_PIXEL;
  }
#if UNROLLED
#pragma unroll
#else
#pragma unroll 1
#endif
  for (int u = 0; u < args.window_width + COLUMNS - 1; ++u) {
    for (int first = 0; first < args.window_height; first += RUN) {
      UNROLL for (int i = 0; i < RUN + ROWS - 1; ++i) {
        const Pixel p = read_near(PASS, x + args.left, y + args.top + first, u, i);
        UNROLL for (int c = 0; c < COLUMNS; ++c) {
          if (COLUMNS == 1 || (u >= c && u - c < args.window_width)) spread(sums[c], p, i, weights + (u - c) * stride + first);
        }
      }
    }
  }
  UNROLL for (int c = 0; c < COLUMNS; ++c) {
    if (x + c < args.target.width) write_column(PASS, x + c, y, sums[c]);
  }
}
