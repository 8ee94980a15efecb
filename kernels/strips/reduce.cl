// A picture `scale` times smaller: down the columns, then along the row by halving it again and again through the
// weights 1 3 3 1, which comes to the same spline.
#include "common/pyramid.h"
#include "strips/rows.h"

INLINE void halve(global float* row, int count) {
  for (int x = 0; x < count; x += LANES) {
    global const float* at = row + 2 * x;
    const floats a = load_floats(at), b = load_floats(at + LANES), c = load_floats(at + 2),
                 d = load_floats(at + 2 + LANES);
    store_floats(row + x, 0.125f * (evens(a, b) + odds(c, d)) + 0.375f * (odds(a, b) + evens(c, d)));
  }
}

// Adds two source rows to the three small rows that they are part of. The last of those starts with place 0.
INLINE void add_pair(global const float* upper, global const float* lower, int place, int scale, int count,
                     global float* sums[3]) {
  floats first[3], second[3];
  spline_weights((float)place, scale, first);
  spline_weights((float)(place + 1), scale, second);
  UNROLL for (int m = 0; m < 3; ++m) first[m] /= (float)scale, second[m] /= (float)scale;
  for (int x = 0; x < count; x += LANES) {
    const floats a = load_floats(upper + x), b = load_floats(lower + x);
    UNROLL for (int m = 0; m < 3; ++m) {
      const floats before = m == 2 && place == 0 ? (floats)0.0f : load_floats(sums[m] + x);
      store_floats(sums[m] + x, multiply_add(a, first[m], multiply_add(b, second[m], before)));
    }
  }
}

KERNEL run(PASS_PARAMETERS, Scaling own) {
  BEGIN_PASS
  const int scale = own.scale, pitch = padded((args.tile_width + 2) * scale, 2 * LANES) + 3 * LANES;
  const int row_size = plane_count(&args) * pitch;
  const Planes upper = planes_at(&args, pass.scratch, pitch), lower = planes_at(&args, upper.start + row_size, pitch);
  global float* sums[3] = {lower.start + row_size, lower.start + 2 * row_size, lower.start + 3 * row_size};
  FOR_EACH_TILE(tile) {
    const int columns = (tile.right - tile.left + 2) * scale;
    // The first two small rows start with what other rows left there, and are not used.
    for (int y = tile.top - 2; y < tile.bottom; ++y) {
      for (int place = 0; place < scale; place += 2) {
        const int x = own.left + tile.left * scale, row = own.top + (y + 2) * scale - 2 + place;
        load_row(&pass, x, row, columns, upper);
        load_row(&pass, x, row + 1, columns, lower);
        add_pair(upper.start, lower.start, place, scale, row_size - pitch + columns, sums);
      }
      global float* ended = sums[0];
      sums[0] = sums[1], sums[1] = sums[2], sums[2] = ended;
      if (y < tile.top) continue;
      for (int c = 0; c < row_size; c += pitch) {
        for (int shrunk = 2; shrunk <= scale; shrunk *= 2) halve(ended + c, columns / shrunk);
      }
      store_row(&pass, planes_at(&args, ended, pitch), tile, y);
    }
  }
}
