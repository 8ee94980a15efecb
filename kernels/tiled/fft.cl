// A large footprint, as a product of spectra over squares of SIZE. Two tiles share a square, as its real and imaginary
// parts. A work group transforms a few lines in local memory: one row of each plane, or four columns of one. Between
// launches a square is stored as panels of four columns, after the weights' own.
#include "common/butterflies.h"
#include "common/items.h"

#define PANEL 4
// One gap in sixteen spreads each round over the memory banks.
#define AT(line, i) lines[(line) * (SIZE + SIZE / 16 + 4) + (i) + (i) / 16]
#define FOR_EACH_ITEM(i, count) for (int i = get_local_id(0); i < (count); i += get_local_size(0))
#define IN_PANELS(row, column) (((column) / PANEL * SIZE + (row)) * PANEL + (column) % PANEL)

// Two steps of the transform, or what is left of it, on sixteen values in each work item's registers.
INLINE void transform_round(local float2* lines, int count, int span, bool inverts, global const float2* twiddles) {
  const int apart = span < 16 ? 1 : span / 16, stride = SIZE / span;
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_ITEM(item, count * (SIZE / 16)) {
    const uint line = (uint)item / (SIZE / 16), k = (uint)item % apart, first = ((uint)item % (SIZE / 16) - k) * 16 + k;
    Complex z[16];
    UNROLL for (uint i = 0; i < 16; ++i) z[i] =
        make_complex(AT(line, first + i * apart).x, AT(line, first + i * apart).y);
    const Twiddles none = {(float2)(1, 0), (float2)(1, 0), (float2)(1, 0)};
    const Twiddles inner = apart == 1 ? none : twiddles_at(twiddles, 4 * k * stride);
    UNROLL for (int i = 0; i < 4; ++i) {
      if (span < 16 || inverts) continue;
      const Twiddles outer = twiddles_at(twiddles, (k + i * apart) * stride);
      FORWARD_BUTTERFLY(z[i], z[i + 4], z[i + 8], z[i + 12], outer)
    }
    UNROLL for (int i = 0; i < 16; i += 4) {
      if (span == 2) {
        PAIR_BUTTERFLY(z[i], z[i + 1]) PAIR_BUTTERFLY(z[i + 2], z[i + 3])
      } else if (inverts) {
        INVERSE_BUTTERFLY(z[i], z[i + 1], z[i + 2], z[i + 3], inner)
      } else {
        FORWARD_BUTTERFLY(z[i], z[i + 1], z[i + 2], z[i + 3], inner)
      }
    }
    UNROLL for (int i = 0; i < 4; ++i) {
      if (span < 16 || !inverts) continue;
      const Twiddles outer = twiddles_at(twiddles, (k + i * apart) * stride);
      INVERSE_BUTTERFLY(z[i], z[i + 4], z[i + 8], z[i + 12], outer)
    }
    UNROLL for (uint i = 0; i < 16; ++i) AT(line, first + i * apart) = (float2)(z[i].re, z[i].im);
  }
}

INLINE void transform(local float2* lines, int count, bool inverts, global const float2* twiddles) {
  if (inverts && SIZE > 256) transform_round(lines, count, SIZE / 256, true, twiddles);
  transform_round(lines, count, inverts ? SIZE / 16 : SIZE, inverts, twiddles);
  transform_round(lines, count, inverts ? SIZE : SIZE / 16, inverts, twiddles);
  if (!inverts && SIZE > 256) transform_round(lines, count, SIZE / 256, false, twiddles);
  barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE int2 corner_of(Arguments args, int tile) {
  const int across = (args.target.width + args.tile_width - 1) / args.tile_width;
  return (int2)(tile % across * args.tile_width, tile / across * args.tile_height);
}

// The host defines COLUMNS, WEIGHTS_ONLY and INVERSE by the stage, so that each has a program of its own.
kernel void run(PASS_PARAMETERS, Fourier own, global const float2* twiddles, global const float* weights,
                global float2* memory, local float2* lines) {
  KNOWN_ARGUMENTS
  const Footprint f = own.footprint;
  const bool of_weights = own.stage <= WEIGHT_COLUMNS;
  const int planes = of_weights ? 1 : args.colours + args.epilogue.filters_alpha;
  // Strips keep a count at the start of this memory.
  global float2 *spectrum = memory + 64, *squares = spectrum + !of_weights * SIZE * SIZE;
#if COLUMNS
  global float2* panel = squares + (GROUP_Y * SIZE + GROUP_X * PANEL) * SIZE;
  const uint rows = f.height + (of_weights ? 0 : args.tile_height - 1);
#pragma unroll 4
  FOR_EACH_ITEM(i, SIZE * PANEL) AT((uint)i % PANEL, (uint)i / PANEL) = i < rows * PANEL ? panel[i] : (float2)0.0f;
  transform(lines, PANEL, false, twiddles);
#if !WEIGHTS_ONLY
  // The weights are not flipped, so their spectrum is conjugated.
#pragma unroll 4
  FOR_EACH_ITEM(i, SIZE * PANEL) {
    const float2 z = AT((uint)i % PANEL, (uint)i / PANEL), w = spectrum[GROUP_X * PANEL * SIZE + i];
    const Complex product = times(make_complex(z.x, z.y), w.x, -w.y);
    AT((uint)i % PANEL, (uint)i / PANEL) = (float2)(product.re, product.im);
  }
  transform(lines, PANEL, true, twiddles);
#endif
  FOR_EACH_ITEM(i, (of_weights ? SIZE : args.tile_height) * PANEL) panel[i] = AT((uint)i % PANEL, (uint)i / PANEL);
#else
  const int row = GROUP_X, tile = own.first_tile + 2 * GROUP_Y;
  const int2 real = corner_of(args, tile), imaginary = corner_of(args, min(tile + 1, own.end_tile - 1));
  squares += GROUP_Y * planes * SIZE * SIZE;
#if INVERSE
  for (int p = 0; p < planes; ++p) {
#pragma unroll 4
    FOR_EACH_ITEM(x, SIZE) AT(p, (uint)x) = squares[p * SIZE * SIZE + IN_PANELS(row, (uint)x)];
  }
  transform(lines, planes, true, twiddles);
  FOR_EACH_ITEM(x, args.tile_width) {
    const float2 r = AT(0, (uint)x), g = AT(args.colours / 2, (uint)x), b = AT(args.colours - 1, (uint)x),
                 a = AT(planes - 1, (uint)x);
    if (!is_outside(args.target, real.x + x, real.y + row))
      write_sum(PASS, real.x + x, real.y + row, make_pixel(r.x, g.x, b.x, a.x));
    if (tile + 1 < own.end_tile && !is_outside(args.target, imaginary.x + x, imaginary.y + row))
      write_sum(PASS, imaginary.x + x, imaginary.y + row, make_pixel(r.y, g.y, b.y, a.y));
  }
#else
#pragma unroll 2
  FOR_EACH_ITEM(x, SIZE) {
    Pixel re = NO_PIXEL, im = NO_PIXEL;
    if (of_weights) {
      if (x < f.width) re.r = weights[row * f.width + x];
    } else {
      re = read_near(PASS, real.x + f.left + x, real.y + f.top + row, 0, 0);
      im = read_near(PASS, imaginary.x + f.left + x, imaginary.y + f.top + row, 0, 0);
    }
    AT(0, (uint)x) = (float2)(re.r, im.r);
    if (planes > 2) AT(1, (uint)x) = (float2)(re.g, im.g), AT(2, (uint)x) = (float2)(re.b, im.b);
    if (planes % 2 == 0) AT(planes - 1, (uint)x) = (float2)(re.a, im.a);
  }
  transform(lines, planes, false, twiddles);
  for (int p = 0; p < planes; ++p) {
    FOR_EACH_ITEM(x, SIZE) squares[p * SIZE * SIZE + IN_PANELS(row, (uint)x)] = AT(p, (uint)x);
  }
#endif
#endif
}
