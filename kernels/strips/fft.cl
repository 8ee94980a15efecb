// A large footprint, as a product of spectra, square by square. A tile is two squares, one above the other, which share
// a transform as its real and imaginary parts. A square is stored as panels of 16 columns, each of which fits in cache.
#include "strips/rows.h"
#include "strips/transform.h"
#include "strips/transpose.h"

typedef struct {
  int size, panels, pitch;
  global const float2* twiddles;
  global Complex* transposed;  // one panel of the transposed square
} Layout;

INLINE void transpose_parts(global const Complex* from, global Complex* to) {
  for (int part = 0; part < 2 * LANES; part += LANES)
    transpose((global const float*)from + part, 2 * LANES, (global float*)to + part, 2 * LANES);
}

INLINE void transform_columns(Layout l, global Complex* square) {
  for (int p = 0; p < l.panels; ++p) forward(square + p * l.pitch, l.size, l.twiddles);
}

INLINE void transform_rows(Layout l, global const Complex* square, int panel, global Complex* transposed) {
  for (int p = 0; p < l.panels; ++p) transpose_parts(square + p * l.pitch + panel * LANES, transposed + p * LANES);
  forward(transposed, l.size, l.twiddles);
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
  for (int panel = 0; panel < l.panels; ++panel) transform_rows(l, square, panel, spectrum + panel * l.pitch);
}

// The weights are not flipped, so their spectrum is conjugated. Only the first `wanted` columns come back.
RARE void correlate(Layout l, global Complex* square, global const Complex* spectrum, int wanted) {
  transform_columns(l, square);
  for (int panel = 0; panel < l.panels; ++panel) {
    transform_rows(l, square, panel, l.transposed);
    global const Complex* factors = spectrum + panel * l.pitch;
    for (int i = 0; i < l.size; ++i) l.transposed[i] = times(l.transposed[i], factors[i].re, -factors[i].im);
    inverse(l.transposed, l.size, l.twiddles);
    for (int p = 0; p * LANES < wanted; ++p)
      transpose_parts(l.transposed + p * LANES, square + p * l.pitch + panel * LANES);
  }
  for (int p = 0; p * LANES < wanted; ++p) inverse(square + p * l.pitch, l.size, l.twiddles);
}

// Rows that no pixel of the tile needs are zeros. They may not be computed yet, and one NaN would reach every sum.
INLINE void load_square(const Pass* pass, Layout l, Planes line, int x, int y, int rows, global float* part,
                        int plane) {
  for (int j = 0; j < l.size; ++j) {
    if (j < rows) load_row(pass, x, y + j, l.size, line);
    for (int c = 0; c < line.colours + line.alpha; ++c) {
      for (int p = 0; p < l.panels; ++p) {
        store_floats(part + c * plane + (p * l.pitch + j) * 2 * LANES,
                     j < rows ? load_floats(line.start + c * line.pitch + p * LANES) : (floats)0.0f);
      }
    }
  }
}

KERNEL run(PASS_PARAMETERS, TapList own, global const Tap* taps, global const float2* twiddles) {
  BEGIN_PASS
  const Footprint f = own.footprint;
  const int size = own.transform_size, square_height = args.tile_height / 2, planes = plane_count(&args);
  const Planes line = planes_at(&args, pass.scratch, size + LANES);
  const Layout l = {size, size / LANES, size + 1, twiddles, (global Complex*)(line.start + 4 * line.pitch)};
  const int square_size = l.panels * l.pitch, plane = square_size * 2 * LANES;
  global Complex* spectrum = l.transposed + l.pitch;
  global Complex* squares = spectrum + square_size;
  transform_weights(l, taps, own.taps, squares, spectrum);
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left;
    for (int part = 0; part < 2; ++part) {
      const int top = tile.top + part * square_height;
      load_square(&pass, l, line, tile.left + f.left, top + f.top,
                  top < tile.bottom ? tile.bottom - top + f.height - 1 : 0, (global float*)squares + part * LANES,
                  plane);
    }
    for (int c = 0; c < planes; ++c) correlate(l, squares + c * square_size, spectrum, width);
    for (int y = tile.top; y < tile.bottom; ++y) {
      const int part = y - tile.top >= square_height, j = y - tile.top - part * square_height;
      for (int c = 0; c < planes; ++c) {
        global const float* row = (global const float*)(squares + c * square_size + j) + part * LANES;
        for (int x = 0; x < width; x += LANES)
          store_floats(line.start + c * line.pitch + x, load_floats(row + 2 * x * l.pitch));
      }
      store_row(&pass, line, tile, y);
    }
  }
}
