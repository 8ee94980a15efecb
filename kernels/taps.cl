// The plain convolution: each pixel reads each weight that is not zero.
#include "pass.h"

INLINE void convolve(PASS_PARAMETERS, global const float* constants) {
  global const Tap* taps = (global const Tap*)constants;
  FOR_EACH_BLOCK(x, y) {
    Pixel sums[ROWS];
    UNROLL for (int j = 0; j < ROWS; ++j) sums[j] = NO_PIXEL;
    for (int i = 0; i < args.taps; ++i) {
      const Tap tap = taps[i];
      UNROLL for (int j = 0; j < ROWS; ++j) {
        sums[j] = accumulate(sums[j], read_near(PASS, x + args.left + tap.x, y + args.top + tap.y, 0, j), tap.weight);
      }
    }
    write_column(PASS, x, y, sums);
  }
}

KERNEL(convolve)
