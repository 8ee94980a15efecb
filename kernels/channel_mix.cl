// A convolution with its own weights for each channel. Each tap is 13 numbers: what R, G, B and alpha add to each of
// R, G and B, then alpha's weight. That is enough for weights in any linear colour model.
#include "pass.h"

INLINE floats mixed(Pixel p, global const float* w) { return p.r * w[0] + p.g * w[1] + p.b * w[2] + p.a * w[3]; }

// After the taps comes what the pixel's final alpha adds to R, G and B.
INLINE void convolve(PASS_PARAMETERS, global const float* constants) {
  FOR_EACH_BLOCK(x, y) {
    global const float* w = constants;
    Pixel sum = NO_PIXEL;
    for (int j = 0; j < args.window_height; ++j) {
      Pixel row = NO_PIXEL;
      for (int i = 0; i < args.window_width; ++i, w += 13) {
        const Pixel p = read_near(PASS, x + args.left, y + args.top, i, j);
        row = plus(row, make_pixel(mixed(p, w), mixed(p, w + 4), mixed(p, w + 8), p.a * w[12]));
      }
      sum = plus(sum, row);
    }
    const floats alpha = args.finish.filters_alpha
                             ? sum.a
                             : read_original(PASS, x + args.finish.original_x, y + args.finish.original_y).a;
    write_sum(PASS, x, y, accumulate(sum, make_pixel(w[0], w[1], w[2], 0.0f), alpha));
  }
}

KERNEL(convolve)
