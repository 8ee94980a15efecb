// Any window. A work item keeps a column of sums in registers. The weights come column by column.
#include "pass.h"
#include "slide.h"

ENTRY run(PASS_PARAMETERS, WEIGHTS float* weights) {
  KNOWN_ARGUMENTS
  FOR_EACH_BLOCK(x, y) {
    Pixel sums[ROWS];
    SLIDE_WINDOW(sums, weights, read_near(PASS, x + args.left, y + args.top + first, u, i))
    write_column(PASS, x, y, sums);
  }
}
