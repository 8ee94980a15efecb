// rotate: each target pixel is interpolated from the source.
#include "common/items.h"
#include "common/sampling.h"

#if !BUFFERS
// How much of a blend at this coordinate comes from inside the picture.
INLINE float coverage(float at, int size) { return bounded(fmin(at, size - at) + 0.5f, 0.0f, 1.0f); }

// This one sampler counts in pixels, since drivers round normalised coordinates too coarsely to blend by.
INLINE Pixel blended_by_sampler(PASS_PARAMETERS, Position u, Position v, int row) {
  const float2 at =
      (float2)(u.whole, v.whole) + ((float2)(mad(row, u.per_y, u.rest), mad(row, v.per_y, v.rest)) + 0.5f);
  Pixel p = from_texel(read_imagef(source, sampler, at), args.source.channels);
  if (args.source.channels == 1 && args.border == CLVIEW_BORDER_TRANSPARENT)
    p.a = coverage(at.x, args.source.width) * coverage(at.y, args.source.height);
  return p;
}
#endif

INLINE Pixel sample(PASS_PARAMETERS, Resampling own, Position u, Position v, int row) {
#if !BUFFERS
  if (own.sampler_blends) return blended_by_sampler(PASS, u, v, row);
#endif
  float across, down;
  const int x = locate(u, 0, row, &across), y = locate(v, 0, row, &down);
  Pixel p;
  if (own.side == 1) p = read_near(PASS, x, y, 0, 0);
  if (own.side == 2) INTERPOLATE(p, 2, across, down, read_near(PASS, x, y, i, j))
  if (own.side == 4) INTERPOLATE(p, 4, across, down, read_near(PASS, x, y, i - 1, j - 1))
  return p;
}

kernel void run(PASS_PARAMETERS, Resampling own) {
  KNOWN_ARGUMENTS
  FOR_EACH_BLOCK(x, y) {
    const Position u = position(own.u, x, y), v = position(own.v, x, y);
    // All the reads are under way before the first write waits for one.
    Pixel samples[ROWS];
    CLEAR(samples)
    UNROLL for (int j = 0; j < ROWS; ++j) shift(samples, sample(PASS, own, u, v, j));
    write_column(PASS, x, y, samples);
  }
}
