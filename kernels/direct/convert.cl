// A copy, for per-pixel steps that have no other pass to join.
#include "common/items.h"

kernel void run(PASS_PARAMETERS) {
  KNOWN_ARGUMENTS
  FOR_EACH_BLOCK(x, y) {
    Pixel column[ROWS];
    UNROLL for (int j = 0; j < ROWS; ++j) column[j] = read_near(PASS, x, y, 0, j);
    write_column(PASS, x, y, column);
  }
}
