// The median, a bit at a time: it is the greatest value that has no more than half of the footprint below it.
#include "common/item_keys.h"

// The key of a float just under this level, or for floats of this very one.
INLINE int4 key_under(Ranking own, int4 level) {
  return own.bits == 32 ? level ^ INT_MIN : as_int4((convert_float4(level) - 0.5f) / ((1 << own.bits) - 1));
}

kernel void run(PASS_PARAMETERS, Ranking own) {
  KNOWN_ARGUMENTS
  const int side = own.footprint.width;
  FOR_EACH_BLOCK(x, y) {
    int4 found[ROWS];
    UNROLL for (int j = 0; j < ROWS; ++j) found[j] = 0;
    for (uint bit = 1u << (own.bits - 1); bit != 0; bit >>= 1) {
      int4 limit[ROWS], room[ROWS];
      UNROLL for (int j = 0; j < ROWS; ++j) limit[j] = key_under(own, found[j] | as_int(bit)),
                                            room[j] = side * side / 2;
      for (int dy = 0; dy < side + ROWS - 1; ++dy) {
        int4 used[ROWS];  // counts down, as true is -1
        UNROLL for (int j = 0; j < ROWS; ++j) used[j] = 0;
        for (int dx = 0; dx < side; ++dx) {
          const int4 keys = read_keys(PASS, own, x, y, dx, dy);
          UNROLL for (int j = 0; j < ROWS; ++j) used[j] += keys < limit[j];
        }
        UNROLL for (int j = 0; j < ROWS; ++j) if (dy >= j && dy < j + side) room[j] += used[j];
      }
      UNROLL for (int j = 0; j < ROWS; ++j) found[j] |= (room[j] >= 0) & as_int(bit);
    }
    UNROLL for (int j = 0; j < ROWS; ++j) {
      write_keys(PASS, own, x, y + j,
                 own.bits == 32 ? found[j] ^ INT_MIN : as_int4(convert_float4(found[j]) / ((1 << own.bits) - 1)));
    }
  }
}
