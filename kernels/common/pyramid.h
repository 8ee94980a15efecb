// Wide blurs work on a picture `scale` times smaller. It is reduced and enlarged through a quadratic B-spline, so each
// full-size pixel is tied to three small ones along each axis.
#include "common/pixel.h"

// The weights of those three for the pixel at `place` within its group of `scale`. They sum to 1.
INLINE void spline_weights(floats place, int scale, floats weights[3]) {
  const float share = 0.5f / (scale * scale);
  const floats rest = (float)scale - place;
  weights[0] = rest * (rest + 1.0f) * share;
  weights[2] = place * (place - 1.0f) * share;
  weights[1] = 1.0f - weights[0] - weights[2];
}
