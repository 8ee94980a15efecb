// Each target pixel is the sum of its row so far. A run of equal weights, as in a disc, then costs two reads.
#include "pass.h"

ENTRY run(PASS_PARAMETERS, global const float* unused) {
  KNOWN_ARGUMENTS
  const int y = get_global_id(0);
  if (y >= args.target.height || get_global_id(1) > 0) return;
  Pixel sum = NO_PIXEL, lost = NO_PIXEL;
  for (int x = 0; x < args.target.width; x += ROWS) {
    Pixel run[ROWS];
    UNROLL for (int i = 0; i < ROWS; ++i) run[i] = read_near(PASS, x + args.left, y + args.top, i, 0);
    UNROLL for (int i = 0; i < ROWS; ++i) {
      // Kahan's summation: what rounding took from one step is given to the next.
      const Pixel step = plus(run[i], lost), next = plus(sum, step);
      lost = minus(step, minus(next, sum));
      sum = next;
      if (x + i < args.target.width) write_sum(PASS, x + i, y, sum);
    }
  }
}
