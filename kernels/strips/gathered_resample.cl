// rotate on buffers. Neighbours are first copied side by side into scratch memory, and only then blended: done in one
// loop, each run would wait for its own loads. Their positions are read as volatile, or the compiler would use gather
// instructions, which take several times as long as plain loads.
#include "pass.h"
#include "sampling.h"

#define BLOCK_PIXELS (ROWS * LANES)
// Holds a turned block and its neighbours. In scratch memory it follows the 16 copies of a block that cubic makes.
#define PATCH_SIDE (2 * LANES)

// Where a run's first neighbours are, and how far past the second or the only one its points lie.
typedef struct {
  ints x, y;
  floats across, down;
} Points;

INLINE Points points_of(Position u, Position v, int row, int side) {
  Points p;
  p.x = locate(u, LANE_INDEX, row, &p.across) - (side - 1) / 2;
  p.y = locate(v, LANE_INDEX, row, &p.down) - (side - 1) / 2;
  return p;
}

INLINE void copy_words(global uint* to, global const uint* from, int count) {
  if (count == 1) *to = *from;
  if (count == 2) *(global ulong*)to = as_ulong(load_two_words(from));
  if (count == 4) *(global uint4*)to = load_four_words(from);
}

// Of `side` vectors that hold each pixel's neighbours together, the i-th of every pixel.
INLINE uint16 every(global const uint16* v, int side, int i) {
  if (side == 1) return v[0];
  const uint16 first = i % 2 ? odds(v[0], v[1]) : evens(v[0], v[1]);
  if (side == 2) return first;
  const uint16 second = i % 2 ? odds(v[2], v[3]) : evens(v[2], v[3]);
  return i / 2 ? odds(first, second) : evens(first, second);
}

INLINE void blend_block(PASS_PARAMETERS, int side, int left, int top, Position u, Position v) {
  for (int row = 0; row < ROWS && top + row < args.target.height; ++row) {
    global const uint16* runs = (global const uint16*)own_scratch(PASS) + row * side;
    const Points p = points_of(u, v, row, side);
    Pixel sum = byte_fields(runs[0]);
    if (side > 1) INTERPOLATE(sum, side, p.across, p.down, byte_fields(every(runs + j * ROWS * side, side, i)))
    write_sum(PASS, left, top + row, from_byte_fields(sum));
  }
}

// 8-bit pixels that all lie in memory, `pitch` to a row. The neighbours in one row come in a single load.
INLINE void resample_byte_block(PASS_PARAMETERS, int side, int left, int top, Position u, Position v,
                                global const uint* pixels, int pitch, bool plain) {
  global uint* kept = (global uint*)own_scratch(PASS);
  ints corners[ROWS];
  for (int row = 0; row < ROWS; ++row) {
    const Points p = points_of(u, v, row, side);
    corners[row] = p.y * pitch + p.x;
  }
#pragma unroll 4
  for (int p = 0; p < BLOCK_PIXELS; ++p) {
    global const uint* corner = pixels + ((volatile const uint*)corners)[p];
    UNROLL for (int j = 0; j < side; ++j) copy_words(kept + (j * BLOCK_PIXELS + p) * side, corner + j * pitch, side);
  }
  if (plain) {
    blend_block(source, original, target, scratch, as_plain(args), side, left, top, u, v);
  } else {
    blend_block(PASS, side, left, top, u, v);
  }
}

// What a block at the edge reads, with the border filled in.
INLINE global const uint* make_patch(PASS_PARAMETERS, int2 columns, int2 rows) {
  global uint* patch = (global uint*)own_scratch(PASS) + 16 * BLOCK_PIXELS;
  for (int x = 0; x <= columns.y - columns.x; x += LANES) {
    for (int y = 0; y <= rows.y - rows.x; ++y) {
      store_words(patch + y * PATCH_SIDE + x, byte_run((global const uint*)source, args.source.width,
                                                       args.source.height, args.border, columns.x + x, rows.x + y));
    }
  }
  return patch;
}

// border_index for a whole run.
INLINE ints border_indices(ints at, int size, int border) {
  if (!repeats(border)) return bounded(at, (ints)0, (ints)(size - 1));
  const int period = border == BORDER_MIRROR ? 2 * size : size;
  at -= to_ints(to_floats(at) * (1.0f / period)) * period;
  at = at < 0 ? at + period : at >= period ? at - period : at;
  return at < size ? at : period - 1 - at;
}

INLINE void copy_pixels(global uint* to, global const uint* from, volatile const uint* positions, int count,
                        int words) {
#pragma unroll 4
  for (int i = 0; i < count; ++i) copy_words(to + i * words, from + (size_t)positions[i] * words, words);
}

// Deeper pictures, with any border.
RARE void resample_run(global const uint* pixels, const Surface* in, int border, int side, const Points* p,
                       global uint* kept, Pixel* result) {
  ints columns[4], positions[16], outside[16];
  for (int i = 0; i < side; ++i) columns[i] = border_indices(p->x + i, in->width, border);
  for (int j = 0; j < side; ++j) {
    const ints row = border_indices(p->y + j, in->height, border), row_start = row * in->width;
    for (int i = 0; i < side; ++i) {
      positions[j * side + i] = row_start + columns[i];
      outside[j * side + i] = (row - p->y - j) | (columns[i] - p->x - i);
    }
  }
  const int depth = in->depth, taps = side * side;
  if (depth == DEPTH_U16) copy_pixels(kept, pixels, (const uint*)positions, taps * LANES, 2);
  if (depth == DEPTH_F32) copy_pixels(kept, pixels, (const uint*)positions, taps * LANES, 4);

  floats column_weights[4], row_weights[4];
  interpolation_weights(side, p->across, column_weights);
  interpolation_weights(side, p->down, row_weights);
  Pixel sum = NO_PIXEL;
  for (int j = 0, tap = 0; j < side; ++j) {
    for (int i = 0; i < side; ++i, ++tap) {
      Pixel neighbour = load_run((global const uchar*)(kept + (tap * LANES << depth)), depth);
      if (is_constant(border)) neighbour = choose(outside[tap] != 0, border_colour(border), neighbour);
      sum = side == 1 ? neighbour : accumulate(sum, neighbour, column_weights[i] * row_weights[j]);
    }
  }
  *result = sum;
}

// The hardware cannot foresee a slanted walk through the picture, so each row of the next block is asked for here.
INLINE void fetch_block_early(PASS_PARAMETERS, int left, int top, int side) {
  const int2 columns = reach(position(args.u, left, top), LANES, ROWS, side),
             rows = reach(position(args.v, left, top), LANES, ROWS, side);
  if (!lies_inside(args.source, columns, rows)) return;
  const int bytes = (columns.y - columns.x) << (2 + args.source.depth);
  for (int y = rows.x; y <= rows.y; ++y) {
    for (int i = 0; i < bytes + 64; i += 64) fetch_early(source + byte_offset(args.source, columns.x, y) + i);
  }
}

ENTRY run(PASS_PARAMETERS, global const float* unused) {
  args.finish.reads_original = 0;
  args.finish.original_gain = args.finish.bias = 0.0f;
  args.finish.gain = 1.0f;
  const Surface in = args.source;
  const int side = args.sampling == SAMPLE_NEAREST ? 1 : args.sampling == SAMPLE_LINEAR ? 2 : 4;
  FOR_EACH_BLOCK(left, top) {
    Position u = position(args.u, left, top), v = position(args.v, left, top);
    const int2 columns = reach(u, LANES, ROWS, side), rows = reach(v, LANES, ROWS, side);
    fetch_block_early(PASS, left + LANES, top, side);
    const bool empty = meets_only_border(args, columns, rows);
    if (in.depth == DEPTH_U8 && !empty) {
      const bool inside = lies_inside(in, columns, rows);
      const bool plain = args.target.depth == DEPTH_U8 && (inside ? args.source_is_opaque : !args.finish.filters_alpha);
      global const uint* pixels = inside ? (global const uint*)source : make_patch(PASS, columns, rows);
      const int pitch = inside ? in.width : PATCH_SIDE;
      if (!inside) u.whole -= columns.x, v.whole -= rows.x;
      if (side == 1) resample_byte_block(PASS, 1, left, top, u, v, pixels, pitch, plain);
      if (side == 2) resample_byte_block(PASS, 2, left, top, u, v, pixels, pitch, plain);
      if (side == 4) resample_byte_block(PASS, 4, left, top, u, v, pixels, pitch, plain);
      continue;
    }
    for (int row = 0; row < ROWS && top + row < args.target.height; ++row) {
      Pixel sum = border_colour(args.border);
      if (!empty) {
        const Points p = points_of(u, v, row, side);
        resample_run((global const uint*)source, &in, args.border, side, &p, (global uint*)own_scratch(PASS), &sum);
      }
      write_sum(PASS, left, top + row, sum);
    }
  }
}
