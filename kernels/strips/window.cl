// Any window, as a list of taps over a ring of its rows. For a separable one, row_taps filter each row as it enters
// the ring, and the other taps are one column.
#include "pass.h"
#include "rows.h"

// Runs summed at once: enough to hide the latency of the multiplier, and few enough to stay in registers.
#define SPAN (BLOCK * LANES)

INLINE void sum_taps(global const Tap* taps, int count, global const float* ring, int first, int ring_size, int plane,
                     bool alpha, Pixel sums[BLOCK]) {
  UNROLL for (int b = 0; b < BLOCK; ++b) sums[b] = NO_PIXEL;
  for (int t = 0; t < count; ++t) {
    int row = first + taps[t].y * (3 + alpha) * plane;
    if (row >= ring_size) row -= ring_size;
    global const float* at = ring + row + taps[t].x;
    UNROLL for (int b = 0; b < BLOCK; ++b) {
      sums[b] = accumulate(sums[b], load_planes(at + b * LANES, plane, alpha), taps[t].weight);
    }
  }
}

INLINE void convolve_tiles(PASS_PARAMETERS, global const Tap* row_taps, bool alpha) {
  global const Tap* taps = row_taps + args.row_taps;
  const int halo = (args.window_width - 1 + LANES - 1) / LANES * LANES;
  const int line_plane = args.tile_width + halo, plane = args.row_taps ? args.tile_width + LANES : line_plane;
  const int row_size = (3 + alpha) * plane, ring_size = args.window_height * row_size;
  global float* line = own_scratch(PASS);
  global float* ring = line + 4 * line_plane;
  Pixel sums[BLOCK];

  FOR_EACH_TILE(tile) {
    const int width = (tile.right - tile.left + SPAN - 1) / SPAN * SPAN;
    int newest = 0;
    for (int y = tile.top - args.window_height + 1; y < tile.bottom; ++y) {
      load_row(PASS, tile.left + args.left, y + args.top + args.window_height - 1, width + halo,
               args.row_taps ? line : ring + newest, line_plane);
      for (int x = 0; args.row_taps && x < width; x += SPAN) {
        sum_taps(row_taps, args.row_taps, line + x, 0, ring_size, line_plane, alpha, sums);
        UNROLL for (int b = 0; b < BLOCK; ++b) store_planes(ring + newest + x + b * LANES, plane, alpha, sums[b]);
      }
      newest = newest + row_size == ring_size ? 0 : newest + row_size;
      for (int x = 0; y >= tile.top && x < width; x += SPAN) {
        sum_taps(taps, args.taps, ring + x, newest, ring_size, plane, alpha, sums);
        UNROLL for (int b = 0; b < BLOCK; ++b) {
          if (tile.left + x + b * LANES < tile.right) write_sum(PASS, tile.left + x + b * LANES, y, sums[b]);
        }
      }
    }
  }
}

INLINE void convolve(PASS_PARAMETERS, global const float* constants) {
  if (args.finish.filters_alpha) {
    convolve_tiles(PASS, (global const Tap*)constants, true);
  } else {
    convolve_tiles(PASS, (global const Tap*)constants, false);
  }
}

KERNEL(convolve)
