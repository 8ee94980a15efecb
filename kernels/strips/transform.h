// Fourier transforms of 16 columns at once, in place. The forward one leaves its frequencies in bit-reversed order
// and the inverse takes them so: a product of spectra does not care. twiddles[k] is exp(-2 pi i k / size).
#include "strips/vectors.h"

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

// The whole transform of size two, which is its own inverse.
INLINE void transform_pairs(global Complex* z, int size) {
  for (int i = 0; i < size; i += 2) {
    const Complex a = z[i], b = z[i + 1];
    z[i] = sum_of(a, b);
    z[i + 1] = difference(a, b);
  }
}

RARE void forward(global Complex* z, int size, global const float2* twiddles) {
  int span = size;
  for (int stride = 1; span >= 4; span /= 4, stride *= 4) {
    const int q = span / 4;
    for (int k = 0; k < q; ++k) {
      const float2 w1 = twiddles[k * stride], w2 = twiddles[2 * k * stride], w3 = twiddles[3 * k * stride];
      for (global Complex* at = z + k; at < z + size; at += span) {
        const Complex even_sum = sum_of(at[0], at[2 * q]), even_difference = difference(at[0], at[2 * q]);
        const Complex odd_sum = sum_of(at[q], at[3 * q]), odd_difference = times_i(difference(at[q], at[3 * q]));
        at[0] = sum_of(even_sum, odd_sum);
        at[q] = times(difference(even_sum, odd_sum), w2.x, w2.y);
        at[2 * q] = times(difference(even_difference, odd_difference), w1.x, w1.y);
        at[3 * q] = times(sum_of(even_difference, odd_difference), w3.x, w3.y);
      }
    }
  }
  if (span == 2) transform_pairs(z, size);
}

// Undoes forward, times size.
RARE void inverse(global Complex* z, int size, global const float2* twiddles) {
  const bool power_of_four = size & 0x5555;
  if (!power_of_four) transform_pairs(z, size);
  for (int span = power_of_four ? 4 : 8; span <= size; span *= 4) {
    const int q = span / 4, stride = size / span;
    for (int k = 0; k < q; ++k) {
      const float2 w1 = twiddles[k * stride], w2 = twiddles[2 * k * stride], w3 = twiddles[3 * k * stride];
      for (global Complex* at = z + k; at < z + size; at += span) {
        const Complex a = at[0], b = times(at[q], w2.x, -w2.y);
        const Complex c = times(at[2 * q], w1.x, -w1.y), d = times(at[3 * q], w3.x, -w3.y);
        const Complex even_sum = sum_of(a, b), odd_sum = difference(a, b);
        const Complex even_difference = sum_of(c, d), odd_difference = times_i(difference(c, d));
        at[0] = sum_of(even_sum, even_difference);
        at[q] = sum_of(odd_sum, odd_difference);
        at[2 * q] = difference(even_sum, even_difference);
        at[3 * q] = difference(odd_sum, odd_difference);
      }
    }
  }
}
