// The filter of flat.h, a vector of samples at a time. Near the edge it reads a copy that has the border.
#include "strips/values.h"

INLINE void filter_vector(const Pass* pass, global const Key* corner, size_t pitch,
                          global const float* restrict weights, global Key* to, size_t to_pitch) {
  const int channels = pass->args.source.channels;
  Values results[ROWS];
  FILTER_ROWS(results, weights, values_at(corner + i * pitch + u * channels))
#if RANKS
  EACH_RESULT store_keys(to + j * to_pitch, samples_of(results[j]));
#else
  const Finish finish = finish_of(&pass->args.epilogue);
  EACH_RESULT store_sums(to + j * to_pitch, results[j], finish);
#endif
}

// A tile is whole rows.
KERNEL run(PASS_PARAMETERS, Footprint f, global const float* weights) {
  BEGIN_PASS
  const int channels = args.source.channels, pitch = args.source.width * channels, count = args.target.width * channels;
  global Key *copy = (global Key*)pass.scratch, *spare = copy + FLAT_PITCH * (ROWS + SIDE - 1);
  FOR_EACH_TILE(tile) {
    for (int y = tile.top; y < tile.bottom; y += ROWS) {
      const int top = y + f.top;
      const bool rows_inside = top >= 0 && top + ROWS + SIDE - 1 <= args.source.height && y + ROWS <= tile.bottom;
      // The vectors from `first` to `last` need no border.
      const int first = -f.left * channels,
                last = rows_inside ? min(count, pitch - (f.left + SIDE - 1) * channels) - STEP : -1;
      for (int x = 0; x < count;) {
        const bool inside = x >= first && x <= last;
        const int end = inside ? last + 1 : min(x + FLAT_PITCH / 4, x < first && last >= first ? first : count),
                  start = x;
        global const Key* corner = (global const Key*)source + (long)top * pitch + (x - first);
        global Key* to = (global Key*)target + (size_t)y * count + x;
        if (!inside) {
          for (int i = 0; i < min(ROWS, tile.bottom - y) + SIDE - 1; ++i)
            load_samples(&pass, x / channels + f.left, top + i, (end + STEP) / channels - x / channels + SIDE,
                         copy + i * FLAT_PITCH);
          corner = copy + x % channels;
        }
        for (; x < end; x += STEP) {
          filter_vector(&pass, corner + (x - start), inside ? pitch : FLAT_PITCH, weights,
                        (inside ? to : spare) + (x - start), inside ? count : FLAT_PITCH);
        }
        for (int j = 0; !inside && j < min(ROWS, tile.bottom - y); ++j) {
          for (int i = 0; i < min(x, count) - start; ++i) to[j * (size_t)count + i] = spare[j * FLAT_PITCH + i];
        }
      }
    }
  }
}
