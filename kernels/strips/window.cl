// Any window, as a list of taps over a ring of its rows. Two target rows are summed at once, since a pixel that is
// loaded for one serves the other. For a separable window, row_taps filter each row as it enters the ring.
#include "pass.h"
#include "rows.h"

typedef struct {
  global float* start;
  int plane, row_size, size;
  int oldest;
} Ring;

INLINE void filter_row(global const Tap* taps, int count, global const float* line, int line_plane, int width,
                       bool alpha, global float* to, int plane) {
  for (int x = 0; x < width; x += BLOCK * LANES) {
    Pixel sums[BLOCK];
    UNROLL for (int b = 0; b < BLOCK; ++b) sums[b] = NO_PIXEL;
    for (global const Tap* tap = taps; tap < taps + count; ++tap) {
      UNROLL for (int b = 0; b < BLOCK; ++b) {
        sums[b] = accumulate(sums[b], load_planes(line + x + tap->x + b * LANES, line_plane, alpha), tap->weight);
      }
    }
    UNROLL for (int b = 0; b < BLOCK; ++b) store_planes(to + x + b * LANES, plane, alpha, sums[b]);
  }
}

// `runs` is as many as leave every sum in a register.
INLINE void write_two_rows(PASS_PARAMETERS, global const Tap* taps, Ring ring, Tile tile, int y, bool alpha, int runs) {
  for (int x = tile.left; x < tile.right; x += runs * LANES) {
    Pixel sums[2][BLOCK];
    UNROLL for (int b = 0; b < runs; ++b) sums[0][b] = sums[1][b] = NO_PIXEL;
    for (global const Tap* tap = taps; tap < taps + args.taps; ++tap) {
      int row = ring.oldest + tap->y * ring.row_size;
      if (row >= ring.size) row -= ring.size;
      global const float* at = ring.start + (x - tile.left + row + tap->x);
      UNROLL for (int b = 0; b < runs; ++b) {
        const Pixel p = load_planes(at + b * LANES, ring.plane, alpha);
        sums[0][b] = accumulate(sums[0][b], p, tap->weight);
        sums[1][b] = accumulate(sums[1][b], p, tap->weight_above);
      }
    }
    UNROLL for (int j = 0; j < 2; ++j) {
      UNROLL for (int b = 0; b < runs; ++b) {
        if (x + b * LANES < tile.right && y + j < tile.bottom) write_sum(PASS, x + b * LANES, y + j, sums[j][b]);
      }
    }
  }
}

INLINE void convolve_tiles(PASS_PARAMETERS, global const Tap* row_taps, bool alpha, int runs) {
  const int halo = padded(args.window_width - 1, LANES), line_plane = args.tile_width + halo;
  global float* line = own_scratch(PASS);
  Ring ring = {line + 4 * line_plane, args.row_taps ? args.tile_width + LANES : line_plane};
  ring.row_size = (3 + alpha) * ring.plane;
  ring.size = (args.window_height + 1) * ring.row_size;

  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left;
    // The row that enters is the last that target row y needs.
    for (int y = tile.top - args.window_height + 1; y <= tile.bottom; ++y) {
      global float* newest = ring.start + ring.oldest;
      load_row(PASS, tile.left + args.left, y + args.top + args.window_height - 1, width + args.window_width - 1,
               args.row_taps ? line : newest, line_plane);
      if (args.row_taps) filter_row(row_taps, args.row_taps, line, line_plane, width, alpha, newest, ring.plane);
      ring.oldest = ring.oldest + ring.row_size == ring.size ? 0 : ring.oldest + ring.row_size;
      if (y > tile.top && (y - tile.top) % 2)
        write_two_rows(PASS, row_taps + args.row_taps, ring, tile, y - 1, alpha, runs);
    }
  }
}

ENTRY run(PASS_PARAMETERS, global const Tap* taps) {
  if (is_plain(args)) {
    args = as_plain(args);
    convolve_tiles(PASS, taps, false, BLOCK);
  } else if (args.finish.filters_alpha) {
    convolve_tiles(PASS, taps, true, (BLOCK + 1) / 2);
  } else {
    convolve_tiles(PASS, taps, false, (BLOCK + 1) / 2);
  }
}
