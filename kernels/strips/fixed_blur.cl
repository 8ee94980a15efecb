// A short separable blur of an opaque 8-bit picture, in 16-bit fixed point, which fits twice the samples in a vector.
// Alternate bytes of a row go to two lines, so nothing is shuffled. A tile is whole rows, at least SPAN pixels wide.
#include "pass.h"

#if CLANG_ON_CPU
typedef ushort Samples __attribute__((ext_vector_type(32), aligned(4)));
typedef uint Products __attribute__((ext_vector_type(32)));
#define load_samples(pointer) (*(global const Samples*)(pointer))
#define store_samples(pointer, value) (*(global Samples*)(pointer) = (value))
#define share_of(samples, weight)                                                                              \
  __builtin_convertvector(                                                                                     \
      __builtin_convertvector(samples, Products) * __builtin_convertvector((Samples)(weight), Products) >> 16, \
      Samples)
#else
typedef ushort16 Samples;
#define load_samples(pointer) vload16(0, (global const ushort*)(pointer))
#define store_samples(pointer, value) vstore16(value, 0, (global ushort*)(pointer))
#define share_of(samples, weight) mul_hi(samples, (Samples)(weight))
#endif

#define STEP ((int)sizeof(Samples) / 4)
#define VECTORS (BLOCK > 1 ? 4 : 2)
#define SPAN (VECTORS * STEP)
#define HIGH_BYTE ((Samples)0xff00)

// The last span steps back to end with the row.
#define FOR_EACH_SPAN(x, width) for (int next = 0, x = 0; next < (width); next += SPAN, x = min(next, (width)-SPAN))

INLINE void blur_down(PASS_PARAMETERS, global const uint* weights, int y, global uint* lines[2]) {
  const Surface in = args.source;
  global const uint* rows[LONGEST_FIXED_BLUR];
  ushort row_weights[LONGEST_FIXED_BLUR];
  for (int t = 0; t < args.window_height; ++t) {
    const int row = border_index(y + args.top + t, in.height, args.border);
    rows[t] = (global const uint*)(source + byte_offset(in, 0, row));
    row_weights[t] = is_constant(args.border) && row != y + args.top + t ? 0 : weights[t];
  }
  FOR_EACH_SPAN(x, in.width) {
    Samples sums[2][VECTORS];
    UNROLL for (int v = 0; v < VECTORS; ++v) {
      sums[0][v] = sums[1][v] = 0;
      fetch_early(rows[args.window_height - 1] + in.width + x + v * STEP);
    }
    for (int t = 0; t < args.window_height; ++t) {
      UNROLL for (int v = 0; v < VECTORS; ++v) {
        const Samples bytes = load_samples(rows[t] + x + v * STEP);
        sums[0][v] += share_of(bytes << 8, row_weights[t]);
        sums[1][v] += share_of(bytes & HIGH_BYTE, row_weights[t]);
      }
    }
    UNROLL for (int v = 0; v < 2 * VECTORS; ++v) store_samples(lines[v % 2] + x + v / 2 * STEP, sums[v % 2][v / 2]);
  }
}

INLINE void extend(global uint* line, int width, int margin, int border) {
  for (int i = 1; i <= margin; ++i) {
    line[-i] = is_constant(border) ? 0 : line[border_index(-i, width, border)];
    line[width - 1 + i] = is_constant(border) ? 0 : line[border_index(width - 1 + i, width, border)];
  }
}

INLINE void blur_across(PASS_PARAMETERS, global const uint* weights, int y, global uint* lines[2]) {
  global uint* row = (global uint*)(target + byte_offset(args.target, 0, y));
  // Half a level to round, and half a step for each product that was rounded down.
  const ushort start = 128 + (args.window_width + args.window_height) / 2;
  Samples full_alpha;
  UNROLL for (int i = 0; i < 2 * STEP; ++i)((ushort*)&full_alpha)[i] = i % 2 ? 0xff00 : 0;
  FOR_EACH_SPAN(x, args.target.width) {
    Samples sums[2][VECTORS];
    UNROLL for (int v = 0; v < VECTORS; ++v) sums[0][v] = sums[1][v] = start;
    for (int t = 0; t < args.window_width; ++t) {
      UNROLL for (int v = 0; v < 2 * VECTORS; ++v) {
        sums[v % 2][v / 2] +=
            share_of(load_samples(lines[v % 2] + x + args.left + t + v / 2 * STEP), (ushort)weights[t]);
      }
    }
    UNROLL for (int v = 0; v < VECTORS; ++v) {
      fetch_early(row + args.target.width + x + v * STEP);
      store_samples(row + x + v * STEP, sums[0][v] >> 8 | (sums[1][v] & HIGH_BYTE) | full_alpha);
    }
  }
}

// The weights are the row's, then the column's, in 65536ths.
ENTRY run(PASS_PARAMETERS, global const uint* weights) {
  global uint* first = (global uint*)own_scratch(PASS) + 2 * LANES;
  global uint* lines[2] = {first, first + args.scratch_floats / 2};
  const int margin = max(-args.left, args.window_width - 1 + args.left);
  FOR_EACH_TILE(tile) {
    for (int y = tile.top; y < tile.bottom; ++y) {
      blur_down(PASS, weights + args.window_width, y, lines);
      UNROLL for (int i = 0; i < 2; ++i) extend(lines[i], args.source.width, margin, args.border);
      blur_across(PASS, weights, y, lines);
    }
  }
}
