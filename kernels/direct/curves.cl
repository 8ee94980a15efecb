// Takes each colour along its curve. `stride` is from one channel's table to the next, and 0 if they share one.
#include "common/curves.h"
#include "common/items.h"

kernel void run(PASS_PARAMETERS, int stride, global const float* tables) {
  KNOWN_ARGUMENTS
  FOR_EACH_BLOCK(x, y) {
    const Pixel p = read_near(PASS, x, y, 0, 0);
    write_sum(PASS, x, y,
              make_pixel(along_curve(tables, p.r), along_curve(tables + stride, p.g),
                         along_curve(tables + 2 * stride, p.b), p.a));
  }
}
