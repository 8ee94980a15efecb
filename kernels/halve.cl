// Half the size, through the weights 1 3 3 1 along each axis. Wide blurs work on the small picture.
#include "pass.h"

INLINE Pixel halved_row(PASS_PARAMETERS, int x, int y) {
  Pixel first, second, third, fourth;
  read_pair(PASS, x, y, &first, &second);
  read_pair(PASS, x + 2, y, &third, &fourth);
  return accumulate(plus(first, fourth), plus(second, third), 3.0f);
}

INLINE void halve(PASS_PARAMETERS, global const float* unused) {
  FOR_EACH_BLOCK(x, y) {
    Pixel from_above = NO_PIXEL;
    for (int j = 0; j <= ROWS && y + j <= args.target.height; ++j) {
      Pixel rows[2];
      UNROLL for (int i = 0; i < 2; ++i) rows[i] = halved_row(PASS, args.left + 2 * x, args.top + 2 * (y + j) + i);
      const Pixel sum = plus(from_above, accumulate(rows[1], rows[0], 3.0f));
      from_above = accumulate(rows[0], rows[1], 3.0f);
      Pixel p = scaled(sum, 1.0f / 64);
      if (!args.finish.filters_alpha) p.a = 1.0f;
      if (j > 0) write_pixel(PASS, x, y + j - 1, p);
    }
  }
}

KERNEL(halve)
