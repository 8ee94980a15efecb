// resize, along one axis. Each target pixel has its own weights.
#include "common/items.h"

kernel void run(PASS_PARAMETERS, Resizing own, global const Reach* reaches, global const float* weights) {
  KNOWN_ARGUMENTS
  FOR_EACH_BLOCK(x, y) {
    const Reach reach = reaches[own.along_rows ? x : y];
    Pixel sum = NO_PIXEL;
    // In parts, as in taps.cl.
    for (int first = 0; first < reach.count; first += 128) {
      Pixel part = NO_PIXEL;
      for (int i = first; i < min(first + 128, reach.count); ++i) {
        const Pixel p =
            read_near(PASS, own.along_rows ? reach.first + i : x, own.along_rows ? y : reach.first + i, 0, 0);
        part = accumulate(part, p, weights[reach.weights + i]);
      }
      sum = plus(sum, part);
    }
    write_sum(PASS, x, y, sum);
  }
}
