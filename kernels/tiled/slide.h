// Reading pixels costs a GPU more than multiplying them, so each one that is read serves ROWS neighbouring sums.
// Weights are taken a run at a time. A specialised build makes that the whole footprint; a general one pads with zeros.
#include "common/items.h"

#ifndef WEIGHTS
#define WEIGHTS global const
#endif

// Adds the pixel at distance i from the start of a run to each sum whose footprint covers it.
INLINE void spread(Pixel sums[ROWS], Pixel p, int i, WEIGHTS float* run, int length) {
  UNROLL for (int j = 0; j < ROWS; ++j) {
    if (i - j >= 0 && i - j < length) sums[j] = accumulate(sums[j], p, run[i - j]);
  }
}

// sums[j] += the sum over t < count of weights[t] x pixel(j + t), where `pixel` is an expression in first + i.
#define SLIDE(sums, weights, count, run, pixel)                                                   \
  for (int first = 0; first < (count); first += run) {                                            \
    UNROLL for (int i = 0; i < run + ROWS - 1; ++i) spread(sums, pixel, i, weights + first, run); \
  }

#if UNROLLED
#define COLUMN_LOOP UNROLL
#else
#define COLUMN_LOOP _Pragma("unroll 1")
#endif

// The same for each column u of the footprint. A very large one is summed in parts, as in taps.cl.
#define SLIDE_FOOTPRINT(sums, weights, pixel)                                                                 \
  Pixel done[ROWS];                                                                                           \
  CLEAR(done)                                                                                                 \
  CLEAR(sums)                                                                                                 \
  COLUMN_LOOP for (int u = 0; u < own.footprint.width; ++u) {                                                 \
    if (own.sums_in_parts) {                                                                                  \
      UNROLL for (int j = 0; j < ROWS; ++j) done[j] = plus(done[j], sums[j]);                                 \
      CLEAR(sums)                                                                                             \
    }                                                                                                         \
    SLIDE(sums, weights + u * padded(own.footprint.height, WEIGHT_PADDING), own.footprint.height, RUN, pixel) \
  }                                                                                                           \
  if (own.sums_in_parts) UNROLL for (int j = 0; j < ROWS; ++j) sums[j] = plus(done[j], sums[j]);
