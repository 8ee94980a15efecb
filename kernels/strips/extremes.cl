// erode, or dilate if the host defines GREATEST. The footprint is a staircase of centred rectangles, from the widest
// and lowest to the narrowest and tallest. Each in turn is taken down the columns, and joins a line that is widened
// from one to the next.
#include "strips/keys.h"

#if GREATEST
#define better greater
#else
#define better lesser
#endif

#define FOR_EACH_KEY(x, count) for (int x = 0; x < (count); x += KEYS)

INLINE void join(global const Key* a, global const Key* b, int count, global Key* to) {
  FOR_EACH_KEY(x, count) store_keys(to + x, better(load_keys(a + x), load_keys(b + x)));
}

#define THREE_APART(line, x, a, b) \
  better(better(load_keys(line + x), load_keys(line + x + (a))), load_keys(line + x + (b)))

// Each key stands for a run of pixels that starts at its own. This makes runs of one pixel 2 x `by` longer, and leaves
// the last step to the caller: it returns how far apart that takes its three keys.
INLINE int widen(global Key* line, int count, int channels, int by) {
  int step = 1;
  for (; by > step; by -= step, step *= 3) {
    FOR_EACH_KEY(x, count - 2 * step * channels)
    store_keys(line + x, THREE_APART(line, x, step * channels, 2 * step * channels));
  }
  return by * channels;
}

// For a tall square (van Herk, 1992): once the ring is full, each of its lines is joined with all after it. A result
// is then one of those, joined with all that have come since.
INLINE void down_a_square(global Key* ring, int pitch, int side, int newest, int count, global Key* since,
                          global Key* line) {
  global Key* entered = ring + newest * pitch;
  join(entered, newest == 0 ? entered : since, count, since);
  join(since, newest == side - 1 ? since : entered + pitch, count, line);
  for (int i = side - 2; newest == side - 1 && i > 0; --i)
    join(ring + i * pitch, ring + (i + 1) * pitch, count, ring + i * pitch);
}

// `stairs` has each rectangle's reach across and down.
KERNEL run(PASS_PARAMETERS, Ranking own, global const int2* stairs) {
  BEGIN_PASS
  const Footprint f = own.footprint;
  const int side = f.width, radius = side / 2, channels = args.source.channels, pitch = line_length(&args, f);
  global Key *line = (global Key*)pass.scratch, *column = line + pitch, *ring = column + pitch;
  const bool tall_square = own.steps == 1 && radius > 2;
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left + side - 1, count = width * channels;
    for (int y = tile.top - side + 1, newest = 0; y < tile.bottom; ++y, newest = newest + 1 < side ? newest + 1 : 0) {
      load_line(&pass, tile.left + f.left, y + f.top + side - 1, width, ring + newest * pitch);
      if (tall_square) down_a_square(ring, pitch, side, newest, count, column, line);
      if (y < tile.top) continue;

#define ROW(offset) (ring + (newest - radius + (offset) + (newest - radius + (offset) < 0 ? side : 0)) * pitch)
      global const Key* tallest = ROW(0);
      int apart = 0;
      for (int stair = 0, down = 0; stair < own.steps; ++stair) {
        for (; down < stairs[stair].y && !tall_square; tallest = column) {
          ++down;
          global const Key *above = ROW(-down), *below = ROW(down);
          FOR_EACH_KEY(x, count)
          store_keys(column + x, better(better(load_keys(tallest + x), load_keys(above + x)), load_keys(below + x)));
        }
        const int indent = (radius - stairs[stair].x) * channels;
        if (stair > 0) {
          FOR_EACH_KEY(x, count - 2 * indent)
          store_keys(line + x, better(THREE_APART(line, x, apart, 2 * apart), load_keys(tallest + indent + x)));
        } else if (own.steps == 1 && tallest == column) {
          column = line, line = (global Key*)tallest;
        } else if (!tall_square) {
          join(tallest, tallest, count, line);
        }
        apart = widen(line, count - 2 * indent, channels,
                      stairs[stair].x - (stair + 1 < own.steps ? stairs[stair + 1].x : 0));
      }
      global Key* to = target_row(&pass, tile, y);
      const int samples = (tile.right - tile.left) * channels;
      FOR_EACH_KEY(x, samples) store_samples(&pass, to + x, samples - x, THREE_APART(line, x, apart, 2 * apart));
    }
  }
}
