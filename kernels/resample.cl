// rotate on images: each target pixel is interpolated from the source.
#include "pass.h"
#include "sampling.h"

INLINE Pixel sample(PASS_PARAMETERS, Position u, Position v, int row) {
  if (args.sampling == SAMPLE_HARDWARE_LINEAR) {
    // This one sampler counts in pixels, since drivers round normalised coordinates too coarsely to blend by.
    const float2 rest = (float2)(mad(row, u.per_y, u.rest), mad(row, v.per_y, v.rest));
    return from_float4(read_imagef(source, border, (float2)(u.whole, v.whole) + (rest + 0.5f)));
  }
  float across, down;
  const int x = locate(u, 0, row, &across), y = locate(v, 0, row, &down);
  Pixel p;
  if (args.sampling == SAMPLE_NEAREST) p = read_near(PASS, x, y, 0, 0);
  if (args.sampling == SAMPLE_LINEAR) INTERPOLATE(p, 2, across, down, read_near(PASS, x, y, i, j))
  if (args.sampling == SAMPLE_CUBIC) INTERPOLATE(p, 4, across, down, read_near(PASS, x, y, i - 1, j - 1))
  return p;
}

INLINE void resample(PASS_PARAMETERS, global const float* unused) {
  FOR_EACH_BLOCK(x, y) {
    const Position u = position(args.u, x, y), v = position(args.v, x, y);
    // All the reads are under way before the first write waits for one.
    Pixel samples[ROWS];
    UNROLL for (int j = 0; j < ROWS; ++j) samples[j] = sample(PASS, u, v, j);
    write_column(PASS, x, y, samples);
  }
}

KERNEL(resample)
