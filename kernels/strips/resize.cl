// resize. Sixteen source rows at a time are turned so that each lane is one of them, resized along their length, and
// turned back into a ring of rows. The target's rows are sums over that ring.
#include "strips/rows.h"
#include "strips/transpose.h"

#define EACH_SUM(many) UNROLL for (int b = 0; b < many; ++b)
#define ADD_TERMS(sums, many, weight, sample) EACH_SUM(many) sums[b] = multiply_add(sample, weight, sums[b]);

// Several sums at once, of which `sample` is an expression in sum b and tap i. Four taps, as in every cubic
// enlargement, are spelt out. Long sums are made in parts, as in convolve.cl.
#define WEIGHTED_SUMS(sums, many, reach, table, sample)                                                   \
  floats sums[many];                                                                                      \
  EACH_SUM(many) sums[b] = -0.0f;                                                                         \
  global const float* taps = table + reach.weights;                                                       \
  if (reach.count == 4) {                                                                                 \
    UNROLL for (int i = 0; i < 4; ++i) ADD_TERMS(sums, many, taps[i], sample)                             \
  } else if (reach.count <= 128) {                                                                        \
    _Pragma("unroll 4") for (int i = 0; i < reach.count; ++i) ADD_TERMS(sums, many, taps[i], sample)      \
  } else {                                                                                                \
    for (int first = 0; first < reach.count; first += 128) {                                              \
      floats parts[many];                                                                                 \
      EACH_SUM(many) parts[b] = 0.0f;                                                                     \
      for (int i = first; i < min(first + 128, reach.count); ++i) ADD_TERMS(parts, many, taps[i], sample) \
      EACH_SUM(many) sums[b] += parts[b];                                                                 \
    }                                                                                                     \
  }

RARE void resize_rows(global const Reach* reaches, global const float* weights, int width, int count,
                      global const float* rows, int pitch, global float* line, global float* to, int to_pitch) {
  global float* square = line + pitch * LANES;
  for (int x = 0; x < count; x += LANES) transpose(rows + x, pitch, line + x * LANES, LANES);
  for (int x = 0; x < width; x += LANES) {
    for (int lane = 0; lane < min(LANES, width - x); ++lane) {
      const Reach reach = reaches[x + lane];
      global const float* start = line + (reach.first - reaches[0].first) * LANES;
      WEIGHTED_SUMS(sum, 1, reach, weights, load_floats(start + i * LANES))
      store_floats(square + lane * LANES, sum[0]);
    }
    transpose(square, LANES, to + x, to_pitch);
  }
}

// own.rows, the ring's, is a power of two.
KERNEL run(PASS_PARAMETERS, Resizing own, global const Reach* across, global const float* across_weights,
           global const Reach* down, global const float* down_weights) {
  BEGIN_PASS
  const int planes = plane_count(&args), wide = padded(own.columns, LANES) + LANES, narrow = args.tile_width + LANES;
  global float *rows = pass.scratch, *line = rows + planes * LANES * wide,
               *ring = line + (wide + LANES) * LANES + planes * narrow;
  const Planes sums = planes_at(&args, ring - planes * narrow, narrow);
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left, left = across[tile.left].first, top = down[tile.top].first;
    const int count = across[tile.right - 1].first + across[tile.right - 1].count - left;
    const int bottom = down[tile.bottom - 1].first + down[tile.bottom - 1].count;
#define RING_ROW(y) (ring + ((y) - top & own.rows - 1) * planes * narrow)
    for (int y = tile.top, next = top; y < tile.bottom; ++y) {
      const Reach reach = down[y];
      for (; next < reach.first + reach.count; next += LANES) {
        for (int j = 0; j < min(LANES, bottom - next); ++j)
          load_row(&pass, left, next + j, count, planes_at(&args, rows + j * wide, LANES * wide));
        for (int c = 0; c < planes; ++c) {
          resize_rows(across + tile.left, across_weights, width, count, rows + c * LANES * wide, wide, line,
                      RING_ROW(next) + c * narrow, planes * narrow);
        }
      }
      for (int c = 0; c < planes * narrow; c += narrow) {
        for (int x = c; x < c + width; x += 4 * LANES) {
          WEIGHTED_SUMS(sum, 4, reach, down_weights, load_floats(RING_ROW(reach.first + i) + x + b * LANES))
          EACH_SUM(4) store_floats(sums.start + x + b * LANES, sum[b]);
        }
      }
      store_row(&pass, sums, tile, y);
    }
  }
}
