// The blur of sliding_cosine.h, with a line in each lane.
#include "common/sliding_cosine.h"
#include "strips/rows.h"
#include "strips/transpose.h"

#define SUMS_FLOATS ((int)(sizeof(Sums) / sizeof(float)))

// Sixteen rows at once, turned so that each lane is one of them. Results replace the start of the rows.
RARE void blur_rows(const Sliding* blur, int length, int width, global float* rows, int pitch, global float* line) {
  const int count = width + length - 1;
  for (int x = 0; x < count; x += LANES) transpose(rows + x, pitch, line + x * LANES, LANES);
  Sums sums = {0.0f};
  floats leaving = 0.0f;
  for (int x = 0; x < count; ++x) {
    const floats total = advance(&sums, blur, load_floats(line + x * LANES), leaving);
    if (x < length - 1) continue;
    global float* oldest = line + (x - length + 1) * LANES;
    leaving = load_floats(oldest);
    store_floats(oldest, total);
  }
  for (int x = 0; x < width; x += LANES) transpose(line + x * LANES, LANES, rows + x, pitch);
}

// One step down for one channel of a row. The results replace what entered.
RARE void blur_columns(const Sliding* blur, global Sums* state, int width, global float* entering,
                       global const float* leaving) {
  for (int x = 0; x < width; x += LANES, ++state) {
    Sums sums = *state;
    store_floats(entering + x, advance(&sums, blur, load_floats(entering + x), load_floats(leaving + x)));
    *state = sums;
  }
}

KERNEL run(PASS_PARAMETERS, Sliding own) {
  BEGIN_PASS
  const Footprint f = own.footprint;
  const int planes = plane_count(&args), pitch = args.tile_width + padded(f.width, LANES) + LANES;
  global float* rows = pass.scratch;
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left;
    if (own.along_rows) {
#define ROW(y) planes_at(&args, rows + ((y) - tile.top) * pitch, LANES * pitch)
      for (int y = tile.top; y < tile.bottom; ++y) load_row(&pass, tile.left + f.left, y, width + f.width - 1, ROW(y));
      for (int c = 0; c < planes; ++c)
        blur_rows(&own, f.width, width, rows + c * LANES * pitch, pitch, rows + 4 * LANES * pitch);
      for (int y = tile.top; y < tile.bottom; ++y) store_row(&pass, ROW(y), tile, y);
      continue;
    }
    const Planes entering = planes_at(&args, rows, pitch), leaving = planes_at(&args, rows + 4 * pitch, pitch);
    global Sums* state = (global Sums*)(leaving.start + 4 * pitch);
    for (int i = 0; i < 4 * pitch + 4 * pitch / LANES * SUMS_FLOATS; i += LANES)
      store_floats(leaving.start + i, (floats)0.0f);
    for (int y = tile.top - f.height + 1; y < tile.bottom; ++y) {
      load_row(&pass, tile.left, y + f.top + f.height - 1, width, entering);
      if (y > tile.top) load_row(&pass, tile.left, y + f.top - 1, width, leaving);
      for (int c = 0; c < planes * pitch; c += pitch)
        blur_columns(&own, state + c / LANES, width, entering.start + c, leaving.start + c);
      if (y >= tile.top) store_row(&pass, entering, tile, y);
    }
  }
}
