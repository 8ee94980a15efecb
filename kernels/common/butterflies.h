// The steps of a Fourier transform. The forward one leaves its frequencies in bit-reversed order, and the inverse takes
// them so: a product of spectra does not care. twiddles[k] is exp(-2 pi i k / size).
#include "common/pixel.h"

typedef struct {
  floats re, im;
} Complex;

INLINE Complex make_complex(floats re, floats im) {
  const Complex z = {re, im};
  return z;
}

INLINE Complex sum_of(Complex a, Complex b) { return make_complex(a.re + b.re, a.im + b.im); }
INLINE Complex difference(Complex a, Complex b) { return make_complex(a.re - b.re, a.im - b.im); }
INLINE Complex times(Complex a, floats re, floats im) {
  return make_complex(a.re * re - a.im * im, a.re * im + a.im * re);
}
INLINE Complex times_i(Complex a) { return make_complex(-a.im, a.re); }

typedef struct {
  float2 once, twice, thrice;
} Twiddles;

INLINE Twiddles twiddles_at(global const float2* twiddles, int k) {
  const Twiddles w = {twiddles[k], twiddles[2 * k], twiddles[3 * k]};
  return w;
}

// Each works in place. The whole transform of size two is its own inverse.
#define PAIR_BUTTERFLY(a, b)          \
  {                                   \
    const Complex sum = sum_of(a, b); \
    b = difference(a, b), a = sum;    \
  }

#define FORWARD_BUTTERFLY(a, b, c, d, w)                                              \
  {                                                                                   \
    const Complex even_sum = sum_of(a, c), even_difference = difference(a, c);        \
    const Complex odd_sum = sum_of(b, d), odd_difference = times_i(difference(b, d)); \
    a = sum_of(even_sum, odd_sum);                                                    \
    b = times(difference(even_sum, odd_sum), w.twice.x, w.twice.y);                   \
    c = times(difference(even_difference, odd_difference), w.once.x, w.once.y);       \
    d = times(sum_of(even_difference, odd_difference), w.thrice.x, w.thrice.y);       \
  }

#define INVERSE_BUTTERFLY(a, b, c, d, w)                                                                        \
  {                                                                                                             \
    const Complex second = times(b, w.twice.x, -w.twice.y), third = times(c, w.once.x, -w.once.y);              \
    const Complex fourth = times(d, w.thrice.x, -w.thrice.y);                                                   \
    const Complex even_sum = sum_of(a, second), odd_sum = difference(a, second);                                \
    const Complex even_difference = sum_of(third, fourth), odd_difference = times_i(difference(third, fourth)); \
    a = sum_of(even_sum, even_difference), b = sum_of(odd_sum, odd_difference);                                 \
    c = difference(even_sum, even_difference), d = difference(odd_sum, odd_difference);                         \
  }
