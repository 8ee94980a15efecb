// resize, down the columns into local memory and then along the rows. A tile is ROWS rows, which read each source pixel
// once between them: `blocks` gives each tile's source rows, and `block_weights` has ROWS weights for each of those.
#include "common/items.h"

kernel void run(PASS_PARAMETERS, Resizing own, global const Reach* reaches, global const float* weights,
                global const Reach* blocks, global const float4* block_weights, local float4* tile) {
  KNOWN_ARGUMENTS
  const int left = GROUP_X * args.tile_width, top = GROUP_Y * ROWS,
            width = min(args.tile_width, args.target.width - left);
  const Reach block = blocks[GROUP_Y];
  const int first = reaches[left].first, columns = min(own.columns, args.source.width - first);
  Pixel sums[ROWS];

  for (int x = get_local_id(0); x < columns; x += get_local_size(0)) {
    CLEAR(sums)
#pragma unroll 8
    for (int i = 0; i < block.count; ++i) {
      const Pixel p = read_near(PASS, first + x, block.first + i, 0, 0);
      UNROLL for (int j = 0; j < ROWS; j += 4) {
        const float4 w = block_weights[(block.weights + i * ROWS + j) / 4];
        sums[j] = accumulate(sums[j], p, w.x), sums[j + 1] = accumulate(sums[j + 1], p, w.y);
        sums[j + 2] = accumulate(sums[j + 2], p, w.z), sums[j + 3] = accumulate(sums[j + 3], p, w.w);
      }
    }
    UNROLL for (int j = 0; j < ROWS; ++j) {
      if (!args.epilogue.filters_alpha) sums[j].a = 1.0f;
      tile[j * own.columns + x] = to_float4(sums[j]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // Four rows to an item, which share their weights.
  for (int item = get_local_id(0); item < width * (ROWS / 4); item += get_local_size(0)) {
    const int x = item % width, y = item / width * 4;
    const Reach reach = reaches[left + x];
    CLEAR(sums)
    for (int i = 0; i < reach.count; ++i) {
      const float weight = weights[reach.weights + i];
      UNROLL for (int j = 0; j < 4; ++j) sums[j] =
          accumulate(sums[j], from_float4(tile[(y + j) * own.columns + reach.first - first + i]), weight);
    }
    UNROLL for (int j = 0; j < 4; ++j) if (top + y + j < args.target.height)
        write_sum(PASS, left + x, top + y + j, sums[j]);
  }
}
