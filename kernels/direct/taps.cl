// The plain convolution: each pixel reads each weight that is not zero.
#include "common/items.h"

kernel void run(PASS_PARAMETERS, TapList own, global const Tap* taps) {
  KNOWN_ARGUMENTS
  FOR_EACH_BLOCK(x, y) {
    Pixel sums[ROWS];
    CLEAR(sums)
    // In parts: the rounding errors of one long sum can all fall the same way.
    for (int first = 0; first < own.taps; first += 128) {
      Pixel parts[ROWS];
      CLEAR(parts)
      for (int i = first; i < min(first + 128, own.taps); ++i) {
        const Tap tap = taps[i];
        UNROLL for (int j = 0; j < ROWS; ++j) {
          parts[j] =
              accumulate(parts[j], read_near(PASS, x + own.footprint.left + tap.x, y + own.footprint.top + tap.y, 0, j),
                         tap.weight);
        }
      }
      UNROLL for (int j = 0; j < ROWS; ++j) sums[j] = plus(sums[j], parts[j]);
    }
    write_column(PASS, x, y, sums);
  }
}
