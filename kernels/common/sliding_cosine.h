// A wide blur along one axis, for pictures too deep for a pyramid. The weights are a constant plus a few cosines, and
// the sum under each follows from the one before: turn it, add the pixel that enters, drop the one that leaves.
#include "common/pixel.h"

typedef struct {
  floats level, re[COSINE_COUNT], im[COSINE_COUNT];
} Sums;

INLINE floats advance(Sums* sums, const Sliding* blur, floats entering, floats leaving) {
  sums->level = multiply_add(entering - leaving, blur->level, sums->level);
  floats total = sums->level;
  UNROLL for (int k = 0; k < COSINE_COUNT; ++k) {
    const Cosine w = blur->cosine[k];
    const floats re = sums->re[k], im = sums->im[k];
    const floats new_re = multiply_add(entering, w.entering[0], leaving * w.leaving[0]),
                 new_im = multiply_add(entering, w.entering[1], leaving * w.leaving[1]);
    sums->re[k] = multiply_add(re, w.twiddle[0], multiply_add(im, -w.twiddle[1], new_re));
    sums->im[k] = multiply_add(re, w.twiddle[1], multiply_add(im, w.twiddle[0], new_im));
    total += sums->re[k];
  }
  return total;
}
