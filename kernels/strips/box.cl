// The mean over a rectangle, at a cost that does not grow with it: running sums down the columns, then along the row.
#include "strips/rows.h"

// Lane i becomes the sum of lanes 0 to i.
INLINE floats prefix_sums(floats v) {
// Shifting in zeros would be shorter, but becomes an instruction that is several times slower on some CPUs.
#define FROM_LANE(first) (LANE_INDEX >= first ? (floats)1.0f : (floats)0.0f)
  v = multiply_add(v.s00123456789abcde, FROM_LANE(1), v);
  v = multiply_add(v.s000123456789abcd, FROM_LANE(2), v);
  v = multiply_add(v.s00000123456789ab, FROM_LANE(4), v);
  return multiply_add(v.s0000000001234567, FROM_LANE(8), v);
}

// Zeros stand before the column sums, so that the footprint can slide in from the left.
RARE void sum_along_row(global const float* columns, int length, int lead, int width, float share, global float* to) {
#if CLANG_ON_CPU && BLOCK == 1
  // The same in narrow registers, whose shuffles are quickest within four lanes.
  typedef float8 __attribute__((aligned(4))) Eight;
#define SHIFTED(v, ...) as_float8(__builtin_shufflevector(as_int8(v), (int8)0, __VA_ARGS__))
  float8 total = 0.0f;
  for (int x = -lead; x < width; x += 8) {
    float8 v = *(global const Eight*)(columns + x + length - 1) - *(global const Eight*)(columns + x - 1);
    v += SHIFTED(v, 8, 0, 1, 2, 8, 4, 5, 6);
    v += SHIFTED(v, 8, 8, 0, 1, 8, 8, 4, 5);
    const float8 fours = v.s33337777, others = fours.s45670123;
    *(global Eight*)(to + x) = (multiply_add(others, (float8)(0, 0, 0, 0, 1, 1, 1, 1), v) + total) * share;
    total += fours + others;
  }
#else
  floats carried = 0.0f;
  for (int x = -lead; x < width; x += LANES) {
    const floats steps = prefix_sums(load_floats(columns + x + length - 1) - load_floats(columns + x - 1));
    store_floats(to + x, (carried + steps) * share);
    carried += steps.sf;
  }
#endif
}

// The sums from `first` to `end` gain one row and lose another, where both lie inside the source.
RARE void slide_inside(const Pass* pass, int x, int entering, int leaving, const Planes* planes, int first, int end) {
  const Surface in = pass->args.source;
  Planes sums = *planes;
  global const uchar *gained = pass->source + byte_offset(in, x + first, entering),
                     *lost = pass->source + byte_offset(in, x + first, leaving);
  const size_t ahead = byte_offset(in, 0, 4);
#define SLIDE(channels, depth, STEPPED)                                                                        \
  for (int i = first, at = 0; i < end; i += LANES, at += LANES * channels << depth) {                          \
    for (int line = 0; line < LANES * channels << depth; line += 64) fetch_early(gained + at + ahead + line);  \
    const Pixel change =                                                                                       \
        minus(STEPPED(load_run(gained + at, channels, depth)), STEPPED(load_run(lost + at, channels, depth))); \
    store_planes(sums, i, plus(load_planes(sums, i), change));                                                 \
  }
#define PREMULTIPLIED(p) after_step(STEP_PREMULTIPLY, false, p)
#define SLIDE_PLAIN(channels, depth) SLIDE(channels, depth, )
  if (in.steps != 0) {
    SLIDE(in.channels, in.depth, PREMULTIPLIED)
    return;
  }
  FOR_PLAIN_FORMATS(SLIDE_PLAIN, in, sums)
  SLIDE_PLAIN(in.channels, in.depth)
}

KERNEL run(PASS_PARAMETERS, Footprint f) {
  BEGIN_PASS
  const int planes = plane_count(&args), lead = padded(f.width, LANES), pitch = args.tile_width + 3 * lead + LANES;
  global float* columns = pass.scratch + 2 * lead;
  const Planes sums = planes_at(&args, columns, pitch);
  const Planes entering = planes_at(&args, columns + planes * pitch, pitch);
  const Planes leaving = planes_at(&args, entering.start + planes * pitch, pitch);
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left, count = width + f.width - 1;
    for (int i = 0; i < 3 * planes * pitch; i += LANES) store_floats(pass.scratch + i, (floats)0.0f);
    for (int y = tile.top - f.height + 1; y < tile.bottom; ++y) {
      const int left = tile.left + f.left, last_row = y + f.top + f.height - 1, row_before = y + f.top - 1;
      // Between these, the rows need no copy.
      int first = padded(max(-left, 0), LANES), end = min(count, args.source.width - left) / LANES * LANES;
      if (y > tile.top && row_before >= 0 && last_row < args.source.height && first < end &&
          args.source.steps <= STEP_PREMULTIPLY) {
        slide_inside(&pass, left, last_row, row_before, &sums, first, end);
      } else {
        first = end = 0;
      }
      for (int side = 0; side < 2; ++side) {
        const int from = side == 0 ? 0 : end, length = side == 0 ? first : count - end;
        if (length == 0) continue;
        load_row(&pass, left + from, last_row, length, entering);
        if (y > tile.top) load_row(&pass, left + from, row_before, length, leaving);
        for (int c = 0; c < planes * pitch; c += pitch) {
          for (int x = c; x < c + length; x += LANES)
            store_floats(columns + from + x, load_floats(columns + from + x) +
                                                 (load_floats(entering.start + x) - load_floats(leaving.start + x)));
        }
      }
      if (y < tile.top) continue;
      for (int c = 0; c < planes * pitch; c += pitch)
        sum_along_row(columns + c, f.width, lead, width, 1.0f / (f.width * f.height), entering.start + c);
      store_row(&pass, entering, tile, y);
    }
  }
}
