// Where a target pixel lies in the source, and the weights of its neighbours there.
#include "common/pixel.h"

// A float cannot hold a position in a large image to a thousandth of a pixel. So a block's corner is placed in
// fixed point, and its pixels by small floats from there, which MARGIN keeps positive.
#define MARGIN 64

typedef struct {
  int whole;
  float rest, per_x, per_y;
} Position;

INLINE Position position(Axis axis, int x, int y) {
  const Fixed at = axis.origin + x * axis.per_x + y * axis.per_y;
  const Position p = {(int)(at >> 32) - MARGIN, MARGIN + (int)((uint)at >> 8) * 0x1p-24f,
                      (int)(axis.per_x >> 8) * 0x1p-24f, (int)(axis.per_y >> 8) * 0x1p-24f};
  return p;
}

// The source pixel at or before the point, and how far past it the point lies.
INLINE ints locate(Position p, ints dx, int dy, floats* fraction) {
  const floats at = multiply_add(to_floats(dx), p.per_x, multiply_add((float)dy, p.per_y, p.rest));
  const ints whole = to_ints(at);
  *fraction = at - to_floats(whole);
  return whole + p.whole;
}

// The first and last source pixel that a block needs along one axis, if each of its pixels needs `side`.
INLINE int2 reach(Position p, int columns, int rows, int side) {
  const float across = (columns - 1) * p.per_x, down = (rows - 1) * p.per_y;
  const float low = p.rest + (across < 0 ? across : 0) + (down < 0 ? down : 0), high = 2 * p.rest + across + down - low;
  return (int2)((int)(low - 0.001f) - (side - 1) / 2, (int)(high + 0.001f) + side / 2) + p.whole;
}

INLINE bool lies_inside(Surface in, int2 columns, int2 rows) {
  return columns.x >= 0 && rows.x >= 0 && columns.y < in.width && rows.y < in.height;
}

INLINE bool meets_only_border(Arguments args, int2 columns, int2 rows) {
  return clview_is_constant(args.border) &&
         (columns.y < 0 || rows.y < 0 || columns.x >= args.source.width || rows.x >= args.source.height);
}

// Linear for two neighbours, Catmull-Rom for four.
INLINE void interpolation_weights(int side, floats t, floats weights[4]) {
  const floats s = 1.0f - t, outer = -0.5f * t * s;
  weights[0] = side == 2 ? s : outer * s;
  weights[1] = side == 2 ? t : multiply_add(multiply_add(t, 1.5f, -2.5f), t * t, 1.0f);
  weights[2] = multiply_add(multiply_add(s, 1.5f, -2.5f), s * s, 1.0f);
  weights[3] = outer * t;
}

// `neighbour` is an expression in its column i and its row j.
#define INTERPOLATE(result, side, across, down, neighbour)                                       \
  {                                                                                              \
    floats column_weights[4], row_weights[4];                                                    \
    interpolation_weights(side, across, column_weights);                                         \
    interpolation_weights(side, down, row_weights);                                              \
    UNROLL for (int j = 0; j < side; ++j) {                                                      \
      Pixel line;                                                                                \
      UNROLL for (int i = 0; i < side; ++i) line = weigh(i, line, neighbour, column_weights[i]); \
      result = weigh(j, result, line, row_weights[j]);                                           \
    }                                                                                            \
  }

INLINE Pixel weigh(int term, Pixel sum, Pixel p, floats weight) {
  return term == 0 ? scaled(p, weight) : accumulate(sum, p, weight);
}
