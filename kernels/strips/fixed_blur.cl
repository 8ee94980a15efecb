// A short separable blur of an opaque 8-bit picture, in 16-bit fixed point, which fits twice the samples in a vector.
// A row is just bytes, with taps one pixel's bytes apart, so any number of channels will do. Alternate bytes go to two
// lines, so nothing is shuffled. A tile is whole rows.
#include "strips/workers.h"

#if CLANG_ON_CPU
typedef ushort Samples __attribute__((ext_vector_type(32), aligned(1)));
typedef uint Products __attribute__((ext_vector_type(32)));
#define load_samples(pointer) (*(global const Samples*)(pointer))
#define store_samples(pointer, value) (*(global Samples*)(pointer) = (value))
#define share_of(samples, weight)                                                                              \
  __builtin_convertvector(                                                                                     \
      __builtin_convertvector(samples, Products) * __builtin_convertvector((Samples)(weight), Products) >> 16, \
      Samples)
#else
typedef ushort8 Samples;
#define load_samples(pointer) as_ushort8(vload16(0, (global const uchar*)(pointer)))
#define store_samples(pointer, value) vstore16(as_uchar16(value), 0, (global uchar*)(pointer))
#define share_of(samples, weight) mul_hi(samples, (Samples)(weight))
#endif

#define STEP ((int)sizeof(Samples))
#define VECTORS (BLOCK > 1 ? 4 : 2)
#define SPAN (VECTORS * STEP)
#define HIGH_BYTE ((Samples)0xff00)

// Where the sum for byte n of the row is kept.
INLINE global ushort* line_at(global ushort* even, int distance, int n) { return even + (n & 1) * distance + (n >> 1); }

INLINE void blur_down(const Pass* pass, Footprint f, global const uint* weights, int y, global ushort* even,
                      int distance) {
  const Surface in = pass->args.source;
  const int border = pass->args.border, bytes = in.width * in.channels;
  global const uchar* rows[LONGEST_FIXED_BLUR];
  ushort row_weights[LONGEST_FIXED_BLUR];
  for (int t = 0; t < f.height; ++t) {
    const int row = clview_fold(y + f.top + t, in.height, border);
    rows[t] = pass->source + (size_t)row * bytes;
    row_weights[t] = clview_is_constant(border) && row != y + f.top + t ? 0 : weights[t];
  }
  for (int x = 0; x < bytes; x += SPAN) {
    Samples sums[2][VECTORS];
    UNROLL for (int v = 0; v < VECTORS; ++v) {
      sums[0][v] = sums[1][v] = 0;
      fetch_early(rows[f.height - 1] + bytes + x + v * STEP);
    }
    for (int t = 0; t < f.height; ++t) {
      UNROLL for (int v = 0; v < VECTORS; ++v) {
        const Samples pairs = load_samples(rows[t] + x + v * STEP);
        sums[0][v] += share_of(pairs << 8, row_weights[t]);
        sums[1][v] += share_of(pairs & HIGH_BYTE, row_weights[t]);
      }
    }
    UNROLL for (int v = 0; v < 2 * VECTORS; ++v)
        store_samples(even + v % 2 * distance + (x + v / 2 * STEP) / 2, sums[v % 2][v / 2]);
  }
}

INLINE void extend(global ushort* even, int distance, Surface in, int border, int x) {
  const int column = clview_fold(x, in.width, border);
  for (int c = 0; c < in.channels; ++c)
    *line_at(even, distance, x * in.channels + c) =
        clview_is_constant(border) ? 0 : *line_at(even, distance, column * in.channels + c);
}

INLINE void blur_across(const Pass* pass, Footprint f, global const uint* weights, int y, global ushort* even,
                        int distance) {
  const int channels = pass->args.target.channels, bytes = pass->args.target.width * channels;
  global uchar* row = pass->target + (size_t)y * bytes;
  // Half a level to round, and half a step for each product that was rounded down.
  const ushort start = 128 + (f.width + f.height) / 2;
  // Sums that near to a tie are moved towards the even level.
  const ushort doubt = pass->args.epilogue.ties_are_common ? start - 127 : 0;
  Samples full_alpha;
  UNROLL for (int i = 0; i < STEP / 2; ++i)((ushort*)&full_alpha)[i] = i % 2 && channels == 4 ? 0xff00 : 0;
  // The last span steps back to end with the row.
  for (int next = 0, x = 0; next < bytes; next += SPAN, x = min(next, bytes - SPAN)) {
    Samples sums[2][VECTORS];
    UNROLL for (int v = 0; v < VECTORS; ++v) sums[0][v] = sums[1][v] = start;
    for (int t = 0, n = x + f.left * channels; t < f.width; ++t, n += channels) {
      UNROLL for (int v = 0; v < 2 * VECTORS; ++v) sums[v % 2][v / 2] +=
          share_of(load_samples(line_at(even, distance, n + v % 2) + v / 2 * STEP / 2), (ushort)weights[t]);
    }
    UNROLL for (int v = 0; v < 2 * VECTORS && doubt != 0; ++v) sums[v % 2][v / 2] -=
        (sums[v % 2][v / 2] >> 8 & (ushort)1) * doubt;
    UNROLL for (int v = 0; v < VECTORS; ++v) {
      fetch_early(row + bytes + x + v * STEP);
      store_samples(row + x + v * STEP, sums[0][v] >> 8 | (sums[1][v] & HIGH_BYTE) | full_alpha);
    }
  }
}

// The weights are in 65536ths.
KERNEL run(PASS_PARAMETERS, Footprint f, global const uint* row_weights, global const uint* column_weights) {
  BEGIN_PASS
  // Each line is half of the scratch memory, with room on its left for the border.
  global ushort* even = (global ushort*)pass.scratch + 2 * (LONGEST_FIXED_BLUR - 1);
  const int distance = args.scratch_floats;
  FOR_EACH_TILE(tile) {
    for (int y = tile.top; y < tile.bottom; ++y) {
      blur_down(&pass, f, column_weights, y, even, distance);
      for (int x = f.left; x < 0; ++x) extend(even, distance, args.source, args.border, x);
      for (int x = args.source.width; x < args.target.width + f.left + f.width - 1; ++x)
        extend(even, distance, args.source, args.border, x);
      blur_across(&pass, f, row_weights, y, even, distance);
    }
  }
}
