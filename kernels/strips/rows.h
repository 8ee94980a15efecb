// Whole rows between the picture and a worker's scratch memory. `count` is rounded up to whole runs.

#if defined(__clang__) && !defined(__SPIR__) && !defined(__NVPTX__)
#define fetch_early(pointer) __builtin_prefetch((const void*)(size_t)(pointer))
#else
#define fetch_early(pointer)
#endif

INLINE void load_row(PASS_PARAMETERS, int x, int y, int count, global float* row, int plane) {
  const Surface in = args.source;
  const bool alpha = args.finish.filters_alpha;
  const bool filled = (uint)y >= (uint)in.height && is_constant(args.border);
  const int source_y = border_index(y, in.height, args.border);
  for (int i = 0; i < count;) {
    if (!filled) {
      // A tile's rows are too short for the hardware to see the next one coming.
      for (; i < count && x + i >= 0 && x + i + LANES <= in.width; i += LANES) {
        fetch_early(source + byte_offset(in, x + i, source_y + 2));
        store_planes(row + i, plane, alpha, load_run(source + byte_offset(in, x + i, source_y), in.depth));
      }
      if (i >= count) break;
    }
    const Pixel p = read_near(PASS, x + i, y, 0, 0);
    // Wholly off one side, a border that does not repeat the picture stays the same.
    const bool steady = args.border != BORDER_MIRROR && args.border != BORDER_WRAP;
    const int end = !steady ? 0 : x + i >= in.width - 1 + is_constant(args.border) ? count : min(count, -x - LANES + 1);
    do store_planes(row + i, plane, alpha, p);
    while ((i += LANES) < end);
  }
}
