// Any footprint. A work item keeps a column of sums in registers. The weights come column by column.
#include "common/items.h"
#include "tiled/slide.h"

kernel void run(PASS_PARAMETERS, Dense own, WEIGHTS float* weights) {
  KNOWN_ARGUMENTS
  FOR_EACH_BLOCK(x, y) {
    Pixel sums[ROWS];
    SLIDE_FOOTPRINT(sums, weights, read_near(PASS, x + own.footprint.left, y + own.footprint.top + first, u, i))
    write_column(PASS, x, y, sums);
  }
}
