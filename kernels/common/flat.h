// A small square footprint on samples as they are stored. A row is just samples, with neighbours one pixel's samples
// apart, so every number of channels is the same, and nothing is copied or shuffled on the way.
// The host defines SIDE, ROWS, DEPTH and SEPARABLE; and for erode or dilate RANKS, GREATEST and DISC. The including
// file defines Values, which are keys for those and otherwise floats.
#include "common/order.h"

#if RANKS
#define is_in_footprint(u, v)                                                                            \
  (!DISC || (2 * (u) - SIDE + 1) * (2 * (u) - SIDE + 1) + (2 * (v) - SIDE + 1) * (2 * (v) - SIDE + 1) <= \
                (SIDE - 1) * (SIDE - 1))
#define NO_TERMS (GREATEST ? (DEPTH == DEPTH_F32 ? INT_MIN : 0) : DEPTH == DEPTH_F32 ? INT_MAX : (256 << 8 * DEPTH) - 1)
INLINE Values with_term(Values so_far, Values sample, float weight) {
  return GREATEST ? (so_far > sample ? so_far : sample) : (so_far < sample ? so_far : sample);
}
#else
#define is_in_footprint(u, v) true
#define NO_TERMS -0.0f
#define with_term(so_far, sample, weight) multiply_add(sample, weight, so_far)
#endif

// Unrolled, these loops would keep more values alive than a CPU has registers.
#if STRIPS && !RANKS && !(SEPARABLE && DEPTH == 2)
#define OUTER_LOOP _Pragma("unroll 1")
#else
#define OUTER_LOOP UNROLL
#endif
#define EACH_LINE UNROLL for (int i = 0; i < ROWS + SIDE - 1; ++i)
#define EACH_RESULT UNROLL for (int j = 0; j < ROWS; ++j)

// ROWS results, one below the other. `sample` is an expression in column u and line i. The weights come column by
// column, or as a row and then a column.
#if SEPARABLE
#define FILTER_ROWS(results, weights, sample)                                                                     \
  Values filtered[ROWS + SIDE - 1];                                                                               \
  OUTER_LOOP for (int i = 0; i < ROWS + SIDE - 1; ++i) {                                                          \
    Values line = (Values)NO_TERMS;                                                                               \
    UNROLL for (int u = 0; u < SIDE; ++u) line = with_term(line, sample, weights[u]);                             \
    filtered[i] = line;                                                                                           \
  }                                                                                                               \
  EACH_RESULT {                                                                                                   \
    results[j] = (Values)NO_TERMS;                                                                                \
    UNROLL for (int v = 0; v < SIDE; ++v) results[j] = with_term(results[j], filtered[j + v], weights[SIDE + v]); \
  }
#else
#define FILTER_ROWS(results, weights, sample)                                         \
  EACH_RESULT results[j] = (Values)NO_TERMS;                                          \
  OUTER_LOOP for (int u = 0; u < SIDE; ++u) EACH_LINE {                               \
    const Values value = sample;                                                      \
    EACH_RESULT if (i >= j && i - j < SIDE && is_in_footprint(u, i - j)) results[j] = \
        with_term(results[j], value, weights[u * SIDE + i - j]);                      \
  }
#endif

// For a sum in levels, to which first_rounder has been added: its level, in the lowest bits.
#define LEVEL_BITS(sum, first, as_bits) \
  as_bits(bounded(sum, (Values)(first), (Values)((first) + full_scale(DEPTH))) + (ROUNDER - (first)))
