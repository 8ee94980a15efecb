// Fourier transforms of 16 columns at once, in place.
#include "common/butterflies.h"
#include "strips/vectors.h"

INLINE void transform_pairs(global Complex* z, int size) {
  for (int i = 0; i < size; i += 2) PAIR_BUTTERFLY(z[i], z[i + 1])
}

RARE void forward(global Complex* z, int size, global const float2* twiddles) {
  int span = size;
  for (int stride = 1; span >= 4; span /= 4, stride *= 4) {
    const int q = span / 4;
    for (int k = 0; k < q; ++k) {
      const Twiddles w = twiddles_at(twiddles, k * stride);
      for (global Complex* at = z + k; at < z + size; at += span)
        FORWARD_BUTTERFLY(at[0], at[q], at[2 * q], at[3 * q], w)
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
      const Twiddles w = twiddles_at(twiddles, k * stride);
      for (global Complex* at = z + k; at < z + size; at += span)
        INVERSE_BUTTERFLY(at[0], at[q], at[2 * q], at[3 * q], w)
    }
  }
}
