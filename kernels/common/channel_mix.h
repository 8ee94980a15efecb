// A convolution with its own weights for each channel. Each tap is a matrix, which is enough for weights in any
// linear colour model.
#include "common/pixel.h"

INLINE floats mixed(Pixel p, global const float* w) { return p.r * w[0] + p.g * w[1] + p.b * w[2] + p.a * w[3]; }

// `pixel` is an expression in column i and row j of the footprint. `kept_alpha` is for a filter that leaves alpha
// alone.
#define MIX_CHANNELS(sum, own, taps, pixel, filters_alpha, kept_alpha)                                                \
  {                                                                                                                   \
    global const MixedTap* tap = taps;                                                                                \
    sum = NO_PIXEL;                                                                                                   \
    for (int j = 0; j < own.footprint.height; ++j) {                                                                  \
      Pixel row = NO_PIXEL;                                                                                           \
      for (int i = 0; i < own.footprint.width; ++i, ++tap) {                                                          \
        const Pixel p = pixel;                                                                                        \
        row = plus(row, make_pixel(mixed(p, tap->colour[0]), mixed(p, tap->colour[1]), mixed(p, tap->colour[2]),      \
                                   p.a * tap->alpha));                                                                \
      }                                                                                                               \
      sum = plus(sum, row);                                                                                           \
    }                                                                                                                 \
    sum =                                                                                                             \
        accumulate(sum, make_pixel(own.bias[0], own.bias[1], own.bias[2], 0.0f), filters_alpha ? sum.a : kept_alpha); \
  }
