// Twice the size: halve's mirror image. Target pixels 2i and 2i + 1 lie a quarter and three quarters of the way
// from source pixel i to i + 1.
#include "pass.h"

INLINE Pixel enlarged_row(PASS_PARAMETERS, int x, int y, int row) {
  Pixel left = read_near(PASS, x / 2, y / 2, 0, row), right = read_near(PASS, x / 2, y / 2, 1, row);
#if STRIPS
#define TWICE(p) make_pixel(p.r.s0011223344556677, p.g.s0011223344556677, p.b.s0011223344556677, p.a.s0011223344556677)
  left = TWICE(left);
  right = TWICE(right);
#endif
  return blend(left, right, 0.25f + 0.5f * to_floats((x + LANE_INDEX) & 1));
}

INLINE void enlarge(PASS_PARAMETERS, global const float* unused) {
  FOR_EACH_BLOCK(x, y) {
    Pixel above = enlarged_row(PASS, x, y, 0);
    for (int j = 0; j < ROWS && y + j < args.target.height; j += 2) {
      const Pixel below = enlarged_row(PASS, x, y, j / 2 + 1);
      write_sum(PASS, x, y + j, blend(above, below, 0.25f));
      if (y + j + 1 < args.target.height) write_sum(PASS, x, y + j + 1, blend(above, below, 0.75f));
      above = below;
    }
  }
}

KERNEL(enlarge)
