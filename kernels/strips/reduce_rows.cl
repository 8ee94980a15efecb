// A picture `scale` times smaller: down the columns, then along the row by halving it again and again through the
// weights 1 3 3 1, which comes to the same spline.
#include "pass.h"
#include "pyramid.h"

INLINE void halve(global float* row, int count) {
  for (int x = 0; x < count; x += LANES) {
    global const float* at = row + 2 * x;
    const uint16 a = load_words(at), b = load_words(at + LANES), c = load_words(at + 2), d = load_words(at + 2 + LANES);
    const floats outer = as_floats(evens(a, b)) + as_floats(odds(c, d)),
                 inner = as_floats(odds(a, b)) + as_floats(evens(c, d));
    store_floats(row + x, 0.125f * outer + 0.375f * inner);
  }
}

INLINE void reduce_tiles(PASS_PARAMETERS, bool alpha) {
  const int plane = (args.tile_width + 3 * LANES) * args.scale;
  global float* row = own_scratch(PASS);
  global float* waiting = row + 4 * plane;
  FOR_EACH_TILE(tile) {
    const int columns = (tile.right - tile.left + 2) * args.scale;
    for (int y = tile.top - 2; y < tile.bottom; ++y) {
      for (int x = 0; x < columns; x += LANES) {
        // What the first two bands find waiting is left over from other rows, and is not used.
        Pixel open[2] = {load_planes(waiting + x, plane, alpha), load_planes(waiting + 4 * plane + x, plane, alpha)};
        store_planes(row + x, plane, alpha, reduce_band(PASS, args.left + tile.left * args.scale + x, y + 2, open));
        store_planes(waiting + x, plane, alpha, open[0]);
        store_planes(waiting + 4 * plane + x, plane, alpha, open[1]);
      }
      if (y < tile.top) continue;
      for (int c = 0; c < 3 + alpha; ++c) {
        for (int shrunk = 2; shrunk <= args.scale; shrunk *= 2) halve(row + c * plane, columns / shrunk);
      }
      for (int x = 0; tile.left + x < tile.right; x += LANES) {
        Pixel p = scaled(load_planes(row + x, plane, alpha), 1.0f / args.scale);
        if (!alpha) p.a = 1.0f;
        write_pixel(PASS, tile.left + x, y, p);
      }
    }
  }
}

ENTRY run(PASS_PARAMETERS, global const float* unused) {
  if (args.source.depth == DEPTH_U8 && !args.finish.filters_alpha) {
    reduce_tiles(PASS, false);
  } else {
    reduce_tiles(PASS, args.finish.filters_alpha);
  }
}
