// Each target pixel is the sum of its row so far. A run of equal weights, as in a disc, then costs two reads.
#include "common/items.h"

kernel void run(PASS_PARAMETERS, Footprint own) {
  KNOWN_ARGUMENTS
  const int y = ITEM_X;
  if (y >= args.target.height || ITEM_Y > 0) return;
  Pixel sum = NO_PIXEL, lost = NO_PIXEL;
  for (int x = 0; x < args.target.width; x += ROWS) {
    Pixel run[ROWS];
    CLEAR(run)
    UNROLL for (int i = 0; i < ROWS; ++i) shift(run, read_near(PASS, x + own.left, y + own.top, i, 0));
    UNROLL for (int i = 0; i < ROWS; ++i) {
      // Kahan's summation: what rounding took from one step is given to the next.
      const Pixel step = plus(shift(run, NO_PIXEL), lost), next = plus(sum, step);
      lost = minus(step, minus(next, sum));
      sum = next;
      if (x + i < args.target.width) write_sum(PASS, x + i, y, sum);
    }
  }
}
