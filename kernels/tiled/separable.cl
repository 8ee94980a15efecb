// A row filter, then a column filter, with a tile of the picture between them in local memory.
// The tile's sides are multiples of ROWS. The work group may be of any size.
#include "common/items.h"
#include "tiled/slide.h"

// Halves take half the time to move, and are precise enough for 8-bit pictures.
INLINE void put(Arguments args, Separable own, local float4* tile, int i, Pixel p) {
  if (!args.epilogue.filters_alpha) p.a = 1.0f;
  if (own.half_tile) {
    vstorea_half4(to_float4(p), i, (local half*)tile);
  } else {
    tile[i] = to_float4(p);
  }
}

INLINE Pixel get(Separable own, local const float4* tile, int i) {
  return from_float4(own.half_tile ? vloada_half4(i, (local const half*)tile) : tile[i]);
}

kernel void run(PASS_PARAMETERS, Separable own, WEIGHTS float* row_weights, WEIGHTS float* column_weights,
                local float4* tile) {
  KNOWN_ARGUMENTS
  const int left = GROUP_X * args.tile_width, top = GROUP_Y * args.tile_height;
  const int pitch = args.tile_width + 1;  // odd, so that a column is spread over the memory banks
  const int lines = args.tile_height + padded(own.footprint.height, RUN) - 1;
  Pixel sums[ROWS];

  for (int item = get_local_id(0); item < lines * (args.tile_width / ROWS); item += get_local_size(0)) {
    const int line = item % lines, x = item / lines * ROWS;
    CLEAR(sums)
    SLIDE(sums, row_weights, own.footprint.width, ROW_RUN,
          read_near(PASS, left + own.footprint.left + x + first, top + own.footprint.top + line, i, 0))
    UNROLL for (int j = 0; j < ROWS; ++j) put(args, own, tile, line * pitch + x + j, sums[j]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int item = get_local_id(0); item < args.tile_width * (args.tile_height / ROWS); item += get_local_size(0)) {
    const int x = item % args.tile_width, y = item / args.tile_width * ROWS;
    CLEAR(sums)
    SLIDE(sums, column_weights, own.footprint.height, RUN, get(own, tile, (y + first + i) * pitch + x))
    if (left + x < args.target.width) write_column(PASS, left + x, top + y, sums);
  }
}
