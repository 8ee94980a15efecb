// The blur of waves.h, with a line in each lane.
#include "pass.h"
#include "rows.h"
#include "transpose.h"
#include "waves.h"

#define SUMS_FLOATS ((int)(sizeof(Sums) / sizeof(float)))

// Sixteen rows at once, turned so that each lane is one of them. Results replace the start of the rows.
RARE void blur_rows(const Waves* waves, int length, int width, global float* rows, int pitch, global float* line) {
  const int count = width + length - 1;
  for (int x = 0; x < count; x += LANES) transpose(rows + x, pitch, line + x * LANES, LANES);
  Sums sums = {0.0f};
  floats leaving = 0.0f;
  for (int x = 0; x < count; ++x) {
    const floats total = advance(&sums, waves, load_floats(line + x * LANES), leaving);
    if (x < length - 1) continue;
    global float* oldest = line + (x - length + 1) * LANES;
    leaving = load_floats(oldest);
    store_floats(oldest, total);
  }
  for (int x = 0; x < width; x += LANES) transpose(line + x * LANES, LANES, rows + x, pitch);
}

// One step down for one channel of a row. The results replace what entered.
RARE void blur_columns(const Waves* waves, global Sums* state, int width, global float* entering,
                       global const float* leaving) {
  for (int x = 0; x < width; x += LANES, ++state) {
    Sums sums = *state;
    store_floats(entering + x, advance(&sums, waves, load_floats(entering + x), load_floats(leaving + x)));
    *state = sums;
  }
}

INLINE void write_row(PASS_PARAMETERS, Tile tile, int y, global const float* row, int plane) {
  for (int x = tile.left; x < tile.right; x += LANES)
    write_sum(PASS, x, y, load_planes(row + x - tile.left, plane, args.finish.filters_alpha));
}

ENTRY run(PASS_PARAMETERS, global const Waves* constants) {
  const Waves waves = *constants;
  const int channels = 3 + args.finish.filters_alpha;
  const int plane = args.tile_width + padded(args.window_width, LANES);
  global float* rows = own_scratch(PASS);
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left;
    if (args.along_rows) {
      for (int j = 0; j < LANES; ++j)
        load_row(PASS, tile.left + args.left, tile.top + j, width + args.window_width - 1, rows + j * plane,
                 LANES * plane);
      for (int c = 0; c < channels; ++c)
        blur_rows(&waves, args.window_width, width, rows + c * LANES * plane, plane, rows + 4 * LANES * plane);
      for (int y = tile.top; y < tile.bottom; ++y)
        write_row(PASS, tile, y, rows + (y - tile.top) * plane, LANES * plane);
      continue;
    }
    global float* leaving = rows + 4 * plane;
    global Sums* state = (global Sums*)(leaving + 4 * plane);
    for (int i = 0; i < 4 * plane + 4 * plane / LANES * SUMS_FLOATS; i += LANES)
      store_floats(leaving + i, (floats)0.0f);
    for (int y = tile.top - args.window_height + 1; y < tile.bottom; ++y) {
      load_row(PASS, tile.left, y + args.top + args.window_height - 1, width, rows, plane);
      if (y > tile.top) load_row(PASS, tile.left, y + args.top - 1, width, leaving, plane);
      for (int c = 0; c < channels; ++c)
        blur_columns(&waves, state + c * plane / LANES, width, rows + c * plane, leaving + c * plane);
      if (y >= tile.top) write_row(PASS, tile, y, rows, plane);
    }
  }
}
