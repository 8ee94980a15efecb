// Where a target pixel lies in the source, and the weights of its neighbours there.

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

// For the pixels at -1, 0, 1 and 2.
INLINE void catmull_rom(floats t, floats weights[4]) {
  const floats s = 1.0f - t, outer = -0.5f * t * s;
  weights[0] = outer * s;
  weights[1] = multiply_add(multiply_add(t, 1.5f, -2.5f), t * t, 1.0f);
  weights[2] = multiply_add(multiply_add(s, 1.5f, -2.5f), s * s, 1.0f);
  weights[3] = outer * t;
}
