// Rows of the picture as planes of floats in a worker's scratch memory.

INLINE void load_runs(global const uchar* from, size_t ahead, int depth, bool alpha, int count, global float* to,
                      int plane) {
  for (global const float* end = to + count; to < end; to += LANES, from += LANES * 4 << depth) {
    // A tile's rows are too short for the hardware to see the next one coming.
    for (int line = 0; line < 1 << depth; ++line) fetch_early(from + ahead + 64 * line);
    store_planes(to, plane, alpha, load_run(from, depth));
  }
}

RARE void load_inside(global const uchar* from, size_t ahead, int depth, bool alpha, int count, global float* to,
                      int plane) {
  if (depth == DEPTH_U8 && !alpha) {
    load_runs(from, ahead, DEPTH_U8, false, count, to, plane);
  } else {
    load_runs(from, ahead, depth, alpha, count, to, plane);
  }
}

// count is rounded up to whole runs.
INLINE void load_row(PASS_PARAMETERS, int x, int y, int count, global float* row, int plane) {
  const Surface in = args.source;
  const bool alpha = args.finish.filters_alpha;
  const bool filled = (uint)y >= (uint)in.height && is_constant(args.border);
  for (int i = 0; i < count;) {
    const int room = in.width - (x + i);
    if (!filled && x + i >= 0 && room >= LANES) {
      const int length = min(count - i + LANES - 1, room) / LANES * LANES;
      load_inside(source + byte_offset(in, x + i, border_index(y, in.height, args.border)), byte_offset(in, 0, 2),
                  in.depth, alpha, length, row + i, plane);
      i += length;
      continue;
    }
    // Wholly off one side, a border that does not repeat the picture stays the same.
    const int end = repeats(args.border) ? 0 : filled || room <= 0 ? count : min(count, -x - LANES + 1);
    const Pixel p = read_near(PASS, x + i, y, 0, 0);
    do store_planes(row + i, plane, alpha, p);
    while ((i += LANES) < end);
  }
}
