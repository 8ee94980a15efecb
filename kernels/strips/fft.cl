// A large window, as a product of spectra, square by square. A tile is two squares, one above the other, which share
// a transform as its real and imaginary parts. A square is stored as panels of 16 columns, each of which fits in cache.
#include "pass.h"
#include "transform.h"
#include "transpose.h"

typedef struct {
  int size, panels, pitch;
  global const float2* turns;
  global Complex* turned;  // one panel of the transposed square
} Layout;

INLINE void transpose_parts(global const Complex* from, global Complex* to) {
  for (int part = 0; part < 2 * LANES; part += LANES)
    transpose((global const float*)from + part, 2 * LANES, (global float*)to + part, 2 * LANES);
}

INLINE void transform_columns(Layout l, global Complex* square) {
  for (int p = 0; p < l.panels; ++p) forward(square + p * l.pitch, l.size, l.turns);
}

INLINE void transform_rows(Layout l, global const Complex* square, int band, global Complex* turned) {
  for (int p = 0; p < l.panels; ++p) transpose_parts(square + p * l.pitch + band * LANES, turned + p * LANES);
  forward(turned, l.size, l.turns);
}

// Inlined, this crashes the compiler of PoCL 7.1.
RARE void transform_weights(Layout l, global const Tap* taps, int count, global Complex* square,
                            global Complex* spectrum) {
  for (int i = 0; i < l.panels * l.pitch; ++i) square[i] = make_complex(0.0f, 0.0f);
  for (int t = 0; t < count; ++t) {
    global float* run = (global float*)(square + taps[t].x / LANES * l.pitch + taps[t].y);
    run[taps[t].x % LANES] = taps[t].weight / (l.size * l.size);
  }
  transform_columns(l, square);
  for (int band = 0; band < l.panels; ++band) transform_rows(l, square, band, spectrum + band * l.pitch);
}

// The weights are not flipped, so their spectrum is conjugated. Only the first `wanted` columns come back.
RARE void correlate(Layout l, global Complex* square, global const Complex* spectrum, int wanted) {
  transform_columns(l, square);
  for (int band = 0; band < l.panels; ++band) {
    transform_rows(l, square, band, l.turned);
    global const Complex* factors = spectrum + band * l.pitch;
    for (int i = 0; i < l.size; ++i) l.turned[i] = times(l.turned[i], factors[i].re, -factors[i].im);
    inverse(l.turned, l.size, l.turns);
    for (int p = 0; p * LANES < wanted; ++p) transpose_parts(l.turned + p * LANES, square + p * l.pitch + band * LANES);
  }
  for (int p = 0; p * LANES < wanted; ++p) inverse(square + p * l.pitch, l.size, l.turns);
}

// The constants are the turns, and then the taps.
INLINE void convolve(PASS_PARAMETERS, global const float* constants) {
  const bool alpha = args.finish.filters_alpha;
  const int size = args.transform_size, square_height = args.tile_height / 2;
  const Layout l = {size, size / LANES, size + 1, (global const float2*)constants, (global Complex*)own_scratch(PASS)};
  const int square_size = l.panels * l.pitch, plane = square_size * 2 * LANES;
  global Complex* spectrum = l.turned + l.pitch;
  global Complex* squares = spectrum + square_size;
  transform_weights(l, (global const Tap*)(constants + 2 * size), args.taps, squares, spectrum);

  FOR_EACH_TILE(tile) {
    for (int part = 0; part < 2; ++part) {
      for (int j = 0; j < size; ++j) {
        for (int p = 0; p < l.panels; ++p) {
          const Pixel run =
              read_near(PASS, tile.left + args.left, tile.top + args.top, p * LANES, part * square_height + j);
          store_planes((global float*)(squares + p * l.pitch + j) + part * LANES, plane, alpha, run);
        }
      }
    }
    for (int c = 0; c < 3 + alpha; ++c) correlate(l, squares + c * square_size, spectrum, tile.right - tile.left);
    for (int y = tile.top; y < tile.bottom; ++y) {
      const int part = y - tile.top >= square_height, j = y - tile.top - part * square_height;
      for (int p = 0; tile.left + p * LANES < tile.right; ++p) {
        global const float* run = (global const float*)(squares + p * l.pitch + j) + part * LANES;
        write_sum(PASS, tile.left + p * LANES, y, load_planes(run, plane, alpha));
      }
    }
  }
}

KERNEL(convolve)
