// The mean over a rectangle, at a cost that does not grow with it: running sums down the columns, then along the row.
#include "pass.h"
#include "rows.h"

// Lane i becomes the sum of lanes 0 to i.
INLINE floats prefix_sums(floats v) {
#define FROM_LANE(first) (LANE_INDEX >= first ? (floats)1.0f : (floats)0.0f)
  v = multiply_add(v.s00123456789abcde, FROM_LANE(1), v);
  v = multiply_add(v.s000123456789abcd, FROM_LANE(2), v);
  v = multiply_add(v.s00000123456789ab, FROM_LANE(4), v);
  return multiply_add(v.s0000000001234567, FROM_LANE(8), v);
}

INLINE Pixel prefix_pixel(Pixel p) {
  return make_pixel(prefix_sums(p.r), prefix_sums(p.g), prefix_sums(p.b), prefix_sums(p.a));
}

INLINE Pixel last_lane(Pixel p) { return make_pixel(p.r.sf, p.g.sf, p.b.sf, p.a.sf); }

INLINE void box(PASS_PARAMETERS, global const float* unused) {
  const bool alpha = args.finish.filters_alpha;
  // Zeros stand before the column sums, so that the window can slide in from the left.
  const int lead = padded(args.window_width, LANES), plane = args.tile_width + 3 * lead;
  global float* columns = own_scratch(PASS) + 2 * lead;
  global float* entering = columns + 4 * plane;
  global float* leaving = entering + 4 * plane;
  const float share = 1.0f / (args.window_width * args.window_height);

  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left, count = width + args.window_width - 1;
    for (int x = -2 * lead; x < args.tile_width + lead; x += LANES) store_planes(columns + x, plane, alpha, NO_PIXEL);
    for (int y = tile.top - args.window_height + 1; y < tile.bottom; ++y) {
      const bool full = y > tile.top;
      for (int i = 0; i <= full; ++i) {
        load_row(PASS, tile.left + args.left, y + args.top - 1 + (i ? 0 : args.window_height), count,
                 i ? leaving : entering, plane);
      }
      for (int x = 0; x < count; x += LANES) {
        Pixel change = load_planes(entering + x, plane, alpha);
        if (full) change = minus(change, load_planes(leaving + x, plane, alpha));
        store_planes(columns + x, plane, alpha, plus(load_planes(columns + x, plane, alpha), change));
      }
      if (y < tile.top) continue;

      Pixel carried = NO_PIXEL;
      for (int x = -lead; x < width; x += LANES) {
        const Pixel steps = prefix_pixel(minus(load_planes(columns + x + args.window_width - 1, plane, alpha),
                                               load_planes(columns + x - 1, plane, alpha)));
        if (x >= 0) write_sum(PASS, tile.left + x, y, scaled(plus(carried, steps), share));
        carried = plus(carried, last_lane(steps));
      }
    }
  }
}

KERNEL(box)
