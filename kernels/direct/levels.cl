// levels and threshold.
#include "common/items.h"
#include "common/stretch.h"

kernel void run(PASS_PARAMETERS, Stretch own, global const Extent* extent) {
  KNOWN_ARGUMENTS
  own = with_ends_found(own, extent);
  FOR_EACH_BLOCK(x, y) {
    Pixel column[ROWS];
    UNROLL for (int j = 0; j < ROWS; ++j) column[j] = stretched_pixel(own, read_near(PASS, x, y, 0, j), args.colours);
    write_column(PASS, x, y, column);
  }
}
