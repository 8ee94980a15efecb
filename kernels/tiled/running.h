// Slides a window along one axis, at a cost that hardly grows with it: each step adds one pixel and drops another.
// The window is one pixel wide or one pixel high. A work item takes tile_height steps along one line.
// The including file defines Constants, Running (which starts as zeros) and slide(), which returns the new sum.

ENTRY run(PASS_PARAMETERS, global const Constants* shared) {
  KNOWN_ARGUMENTS
  const int dx = args.along_rows, dy = 1 - dx;
  const int length = dx ? args.window_width : args.window_height;
  const int start = get_global_id(1) * args.tile_height, line = get_global_id(0);
  int x = dx ? start : line, y = dx ? line : start;
  if (x >= args.target.width || y >= args.target.height) return;

  const Constants constants = *shared;
  Running running = {0};
  Pixel leaving = NO_PIXEL;
#pragma unroll 8
  for (int i = 0; i < length - 1; ++i)
    slide(&running, &constants, read_near(PASS, x + args.left, y + args.top, i * dx, i * dy), leaving);

  for (int done = 0; done < args.tile_height; done += ROWS, x += ROWS * dx, y += ROWS * dy) {
    Pixel sums[ROWS];
    UNROLL for (int j = 0; j < ROWS; ++j) {
      const Pixel entering =
          read_near(PASS, x + args.left + (length - 1) * dx, y + args.top + (length - 1) * dy, j * dx, j * dy);
      sums[j] = slide(&running, &constants, entering, leaving);
      leaving = read_near(PASS, x + args.left, y + args.top, j * dx, j * dy);
    }
    UNROLL for (int j = 0; j < ROWS; ++j) {
      if (x + j * dx < args.target.width && y + j * dy < args.target.height)
        write_sum(PASS, x + j * dx, y + j * dy, sums[j]);
    }
  }
}
