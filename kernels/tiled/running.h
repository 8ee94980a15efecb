// Slides a footprint along one axis, at a cost that hardly grows with it: each step adds one pixel and drops another.
// The footprint is one pixel wide or one pixel high. A work item takes tile_height steps along one line.
// The including file defines Running (which starts as zeros) and slide(), which returns the new sum.

kernel void run(PASS_PARAMETERS, Sliding own) {
  KNOWN_ARGUMENTS
  const int dx = own.along_rows, dy = 1 - dx;
  const int length = dx ? own.footprint.width : own.footprint.height;
  const int start = ITEM_Y * args.tile_height, line = ITEM_X;
  int x = dx ? start : line, y = dx ? line : start;
  if (x >= args.target.width || y >= args.target.height) return;

  Running running = {0};
  Pixel leaving = NO_PIXEL;
#pragma unroll 8
  for (int i = 0; i < length - 1; ++i)
    slide(&running, &own, read_near(PASS, x + own.footprint.left, y + own.footprint.top, i * dx, i * dy), leaving);

  for (int done = 0; done < args.tile_height; done += ROWS, x += ROWS * dx, y += ROWS * dy) {
    Pixel sums[ROWS];
    CLEAR(sums)
    UNROLL for (int j = 0; j < ROWS; ++j) {
      const Pixel entering = read_near(PASS, x + own.footprint.left + (length - 1) * dx,
                                       y + own.footprint.top + (length - 1) * dy, j * dx, j * dy);
      shift(sums, slide(&running, &own, entering, leaving));
      leaving = read_near(PASS, x + own.footprint.left, y + own.footprint.top, j * dx, j * dy);
    }
    UNROLL for (int j = 0; j < ROWS; ++j) {
      const Pixel sum = shift(sums, NO_PIXEL);
      if (x + j * dx < args.target.width && y + j * dy < args.target.height)
        write_sum(PASS, x + j * dx, y + j * dy, sum);
    }
  }
}
