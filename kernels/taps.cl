// The plain convolution: each pixel reads each weight that is not zero.
#include "pass.h"

INLINE void convolve(PASS_PARAMETERS, global const float* constants) {
  global const Tap* taps = (global const Tap*)constants;
  FOR_EACH_BLOCK(x, y) {
    Pixel sums[ROWS];
    CLEAR(sums)
    // In parts: the rounding errors of one long sum can all fall the same way.
    for (int first = 0; first < args.taps; first += 128) {
      Pixel parts[ROWS];
      CLEAR(parts)
      for (int i = first; i < min(first + 128, args.taps); ++i) {
        const Tap tap = taps[i];
        UNROLL for (int j = 0; j < ROWS; ++j) {
          parts[j] =
              accumulate(parts[j], read_near(PASS, x + args.left + tap.x, y + args.top + tap.y, 0, j), tap.weight);
        }
      }
      UNROLL for (int j = 0; j < ROWS; ++j) sums[j] = plus(sums[j], parts[j]);
    }
    write_column(PASS, x, y, sums);
  }
}

KERNEL(convolve)
