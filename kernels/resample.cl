// rotate: each target pixel is interpolated from the source.
#include "pass.h"
#include "sampling.h"

#if STRIPS
// Positions along a run change one way, so its two ends tell where all of it lies.
INLINE bool all_within(ints at, int low, int high) { return min(at.s0, at.sf) >= low && max(at.s0, at.sf) < high; }
INLINE bool none_within(ints at, int low, int high) { return max(at.s0, at.sf) < low || min(at.s0, at.sf) >= high; }

INLINE Pixel fetch(PASS_PARAMETERS, bool inside, ints x, ints y, int dx, int dy) {
  const Surface in = args.source;
  if (inside) return gather_inside(source, in.depth, (y + dy) * in.width + x + dx);
  Pixel p;
  gather(source, in.width, in.height, in.depth, args.border, x + dx, y + dy, &p);
  return p;
}
#else
INLINE Pixel fetch(PASS_PARAMETERS, bool inside, int x, int y, int dx, int dy) { return read_near(PASS, x, y, dx, dy); }
#endif

INLINE void fetch_two(PASS_PARAMETERS, bool inside, ints x, ints y, int dx, int dy, Pixel* left, Pixel* right) {
#if STRIPS
  // Loads are what a CPU's time goes on, and two 8-bit neighbours come in one.
  if (inside && args.source.depth == DEPTH_U8) {
    const IntLanes at = {y * args.source.width + x};
    global const uint* shifted = (global const uint*)source + dy * args.source.width + dx;
#define TWO(i) as_ulong(load_two_words(shifted + at.lane[i]))
    const uint16 low = as_uint16((ulong8)(TWO(0), TWO(1), TWO(2), TWO(3), TWO(4), TWO(5), TWO(6), TWO(7)));
    const uint16 high = as_uint16((ulong8)(TWO(8), TWO(9), TWO(10), TWO(11), TWO(12), TWO(13), TWO(14), TWO(15)));
    *left = unpack_u8(evens(low, high));
    *right = unpack_u8(odds(low, high));
    return;
  }
#endif
  *left = fetch(PASS, inside, x, y, dx, dy);
  *right = fetch(PASS, inside, x, y, dx + 1, dy);
}

INLINE Pixel interpolate(PASS_PARAMETERS, bool inside, ints x, ints y, floats across, floats down) {
  if (args.sampling == SAMPLE_NEAREST) return fetch(PASS, inside, x, y, 0, 0);
  Pixel p[4];
  if (args.sampling == SAMPLE_LINEAR) {
    fetch_two(PASS, inside, x, y, 0, 0, &p[0], &p[1]);
    fetch_two(PASS, inside, x, y, 0, 1, &p[2], &p[3]);
    return blend(blend(p[0], p[1], across), blend(p[2], p[3], across), down);
  }
  floats column_weights[4], row_weights[4];
  catmull_rom(across, column_weights);
  catmull_rom(down, row_weights);
  Pixel sum = NO_PIXEL;
  for (int j = 0; j < 4; ++j) {
    fetch_two(PASS, inside, x, y, -1, j - 1, &p[0], &p[1]);
    fetch_two(PASS, inside, x, y, 1, j - 1, &p[2], &p[3]);
    Pixel row = scaled(p[0], column_weights[0]);
    UNROLL for (int i = 1; i < 4; ++i) row = accumulate(row, p[i], column_weights[i]);
    sum = accumulate(sum, row, row_weights[j]);
  }
  return sum;
}

INLINE Pixel sample(PASS_PARAMETERS, Position u, Position v, int row) {
#if !STRIPS
  if (args.sampling == SAMPLE_HARDWARE_LINEAR) {
    const float2 at = normalised(args.source, u.whole, v.whole, mad(row, u.per_y, u.rest), mad(row, v.per_y, v.rest));
    return from_float4(read_imagef(source, border, at));
  }
#endif
  floats across, down;
  const ints x = locate(u, LANE_INDEX, row, &across), y = locate(v, LANE_INDEX, row, &down);
#if STRIPS
  const int width = args.source.width, height = args.source.height;
  if (all_within(x, 1, width - 2) && all_within(y, 1, height - 2)) return interpolate(PASS, true, x, y, across, down);
  if (is_constant(args.border) && (none_within(x, -2, width + 1) || none_within(y, -2, height + 1))) {
    return border_colour(args.border);
  }
#endif
  return interpolate(PASS, false, x, y, across, down);
}

INLINE void resample(PASS_PARAMETERS, global const float* unused) {
  args.finish.reads_original = 0;
  FOR_EACH_BLOCK(x, y) {
    const Position u = position(args.u, x, y), v = position(args.v, x, y);
#if STRIPS
    for (int j = 0; j < ROWS && y + j < args.target.height; ++j) write_sum(PASS, x, y + j, sample(PASS, u, v, j));
#else
    // All the reads are under way before the first write waits for one.
    Pixel samples[ROWS];
    UNROLL for (int j = 0; j < ROWS; ++j) samples[j] = sample(PASS, u, v, j);
    write_column(PASS, x, y, samples);
#endif
  }
}

KERNEL(resample)
