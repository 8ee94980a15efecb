// The mean along one axis, at a cost that hardly grows with the window: each step adds one pixel and drops another.
// The window is one pixel wide or one pixel high. A work item takes tile_height steps along one line.
#include "pass.h"

INLINE void running_mean(PASS_PARAMETERS, global const float* unused) {
  const int dx = args.along_rows, dy = 1 - dx;
  const int length = dx ? args.window_width : args.window_height;
  const int start = get_global_id(1) * args.tile_height, line = get_global_id(0);
  int x = dx ? start : line, y = dx ? line : start;
  if (x >= args.target.width || y >= args.target.height) return;

  Pixel sum = NO_PIXEL;
#pragma unroll 8
  for (int i = 0; i < length - 1; ++i) sum = plus(sum, read_near(PASS, x + args.left, y + args.top, i * dx, i * dy));

  for (int done = 0; done < args.tile_height; done += ROWS, x += ROWS * dx, y += ROWS * dy) {
    Pixel means[ROWS];
    UNROLL for (int j = 0; j < ROWS; ++j) {
      sum = plus(sum,
                 read_near(PASS, x + args.left + (length - 1) * dx, y + args.top + (length - 1) * dy, j * dx, j * dy));
      means[j] = scaled(sum, 1.0f / length);
      sum = minus(sum, read_near(PASS, x + args.left, y + args.top, j * dx, j * dy));
    }
    UNROLL for (int j = 0; j < ROWS; ++j) {
      if (x + j * dx < args.target.width && y + j * dy < args.target.height)
        write_sum(PASS, x + j * dx, y + j * dy, means[j]);
    }
  }
}

KERNEL(running_mean)
