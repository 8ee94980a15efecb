// Any weights, as a list of taps over a ring of rows. Several target rows are summed at once, since a pixel that
// is loaded for one serves the others. For separable weights, the row taps filter each row as it enters the ring.
#include "strips/ring.h"
#include "strips/rows.h"

// BLOCK is as many vectors as leave every sum in a register.
#define EACH_VECTOR UNROLL for (int b = 0; b < BLOCK; ++b)
#define EACH_ROW UNROLL for (int j = 0; j < SHARED_ROWS; ++j)
// The rounding errors of one long sum can all fall the same way, so it is made in parts.
#define COLUMNS_IN_A_PART 32

// A row's taps come as columns too: of weights ROW_LANES apart, which share their loads as those down a column do.
#if ROW_LANES == 16
typedef floats Run;
#define load_run_of(pointer) load_floats(pointer)
#define store_run_of(pointer, value) store_floats(pointer, value)
#elif CLANG_ON_CPU
typedef float8 __attribute__((aligned(4))) Run;
#define load_run_of(pointer) (*(global const Run*)(pointer))
#define store_run_of(pointer, value) (*(global Run*)(pointer) = (value))
#else
typedef float8 Run;
#define load_run_of(pointer) vload8(0, pointer)
#define store_run_of(pointer, value) vstore8(value, 0, pointer)
#endif
#define RUNS (4 * LANES / ROW_LANES)

INLINE void add_along_row(global const float* weights, int length, global const float* start, Run sums[RUNS]) {
  UNROLL for (int i = 0; i < length + RUNS - 1; ++i) {
    const Run samples = load_run_of(start + i * ROW_LANES);
    UNROLL for (int j = 0; j < RUNS; ++j) if (i >= j && i - j < length) sums[j] =
        multiply_add(samples, weights[i - j], sums[j]);
  }
}

RARE void filter_row(global const TapColumn* taps, int count, global const float* line, int width, global float* to) {
  for (int x = 0; x < width; x += 4 * LANES) {
    Run sums[RUNS];
    UNROLL for (int j = 0; j < RUNS; ++j) sums[j] = 0.0f;
    for (global const TapColumn* tap = taps; tap < taps + count; ++tap) {
      global const float* start = line + x + tap->x + tap->y * ROW_LANES;
      if (tap->length == 3) {
        add_along_row(tap->weights, 3, start, sums);
      } else if (tap->length == 2) {
        add_along_row(tap->weights, 2, start, sums);
      } else {
        add_along_row(tap->weights, 1, start, sums);
      }
    }
    UNROLL for (int j = 0; j < RUNS; ++j) store_run_of(to + x + j * ROW_LANES, sums[j]);
  }
}

// `rows` says where each row of the footprint starts, from the column's first on.
INLINE void add_column(global const float* weights, int length, global const float* start, global const int* rows,
                       floats sums[SHARED_ROWS][BLOCK]) {
  UNROLL for (int i = 0; i < length + SHARED_ROWS - 1; ++i) {
    floats samples[BLOCK];
    EACH_VECTOR samples[b] = load_floats(start + rows[i] + b * LANES);
    EACH_ROW {
      if (i - j >= 0 && i - j < length) EACH_VECTOR sums[j][b] = multiply_add(samples[b], weights[i - j], sums[j][b]);
    }
  }
}

// No weight is zero, which matters since zero times infinity is not zero.
RARE void sum_rows(global const TapColumn* taps, int count, global const float* plane, global const int* rows,
                   int width, global float* to, int row_size, bool adds) {
  for (int x = 0; x < width; x += BLOCK * LANES) {
    floats sums[SHARED_ROWS][BLOCK];
    EACH_ROW EACH_VECTOR sums[j][b] = 0.0f;
    for (global const TapColumn* tap = taps; tap < taps + count; ++tap) {
#define OF_LENGTH(length)                                                        \
  case length:                                                                   \
    add_column(tap->weights, length, plane + (x + tap->x), rows + tap->y, sums); \
    break;
      switch (tap->length) {
        OF_LENGTH(1) OF_LENGTH(2) OF_LENGTH(3) OF_LENGTH(4) OF_LENGTH(5) OF_LENGTH(6) OF_LENGTH(7) OF_LENGTH(8)
      }
    }
    if (adds) EACH_ROW EACH_VECTOR sums[j][b] += load_floats(to + j * row_size + x + b * LANES);
    EACH_ROW EACH_VECTOR store_floats(to + j * row_size + x + b * LANES, sums[j][b]);
  }
}

KERNEL run(PASS_PARAMETERS, TapList own, global const TapColumn* taps, global const TapColumn* row_taps) {
  BEGIN_PASS
  const Footprint f = own.footprint;
  const int planes = plane_count(&args), narrow = args.tile_width + LANES, wide = narrow + padded(f.width - 1, LANES);
  const int pitch = own.row_taps ? narrow : wide;
  // The line that is loaded is free again by the time that its memory holds sums.
  const Planes line = planes_at(&args, pass.scratch, wide);
  Ring ring = make_ring(pass.scratch + SHARED_ROWS * planes * wide, planes * pitch, f.height + SHARED_ROWS - 1);
  global int* rows = (global int*)(ring.start + ring.size);
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left;
    for (int top = tile.top, y = top - f.height + 1; top < tile.bottom; top += SHARED_ROWS) {
      // The row that enters is the last that target row y needs.
      for (; y < top + SHARED_ROWS; ++y) {
        const Planes newest = planes_at(&args, advance_ring(&ring), pitch);
        if (y >= tile.bottom) continue;
        load_row(&pass, tile.left + f.left, y + f.top + f.height - 1, width + f.width - 1,
                 own.row_taps ? line : newest);
        for (int c = 0; c < planes && own.row_taps; ++c)
          filter_row(row_taps, own.row_taps, line.start + c * wide, width, newest.start + c * pitch);
      }
      for (int i = 0; i < f.height + SHARED_ROWS - 1; ++i) rows[i] = ring_row(ring, i) - ring.start;
      for (int c = 0; c < planes; ++c) {
        for (int first = 0; first == 0 || first < own.taps; first += COLUMNS_IN_A_PART)
          sum_rows(taps + first, min(own.taps - first, COLUMNS_IN_A_PART), ring.start + c * pitch, rows, width,
                   pass.scratch + c * narrow, planes * narrow, first > 0);
      }
      for (int j = 0; j < min((int)SHARED_ROWS, tile.bottom - top); ++j)
        store_row(&pass, planes_at(&args, pass.scratch + j * planes * narrow, narrow), tile, top + j);
    }
  }
}
