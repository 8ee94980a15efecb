// A small median, by the sorting network that the host defines as NETWORK. A work group copies its tile to local
// memory, and each of its items takes a column of pixels, a channel at a time.
#include "common/item_keys.h"

typedef int Keys;
#define lesser min
#define greater max

kernel void run(PASS_PARAMETERS, Ranking own, local int* tile) {
  KNOWN_ARGUMENTS
  const int left = GROUP_X * args.tile_width, top = GROUP_Y * args.tile_height;
  const int pitch = args.tile_width + SIDE - 1, plane = pitch * (args.tile_height + SIDE - 1);
  const int planes = args.colours + args.epilogue.filters_alpha, items = get_local_size(0) * get_local_size(1);
#pragma unroll 4
  for (int i = get_local_id(1) * get_local_size(0) + get_local_id(0); i < plane; i += items) {
    const int4 keys = read_keys(PASS, own, left + i % pitch, top + i / pitch, 0, 0);
    tile[i] = keys.x;
    if (args.colours == 3) tile[plane + i] = keys.y, tile[2 * plane + i] = keys.z;
    if (args.epilogue.filters_alpha) tile[args.colours * plane + i] = keys.w;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int y = get_local_id(1) * ROWS; y < args.tile_height; y += get_local_size(1) * ROWS) {
    for (int x = get_local_id(0); x < args.tile_width; x += get_local_size(0)) {
      int4 medians[ROWS];
      UNROLL for (int j = 0; j < ROWS; ++j) medians[j] = 0;
#pragma unroll 1
      for (int c = 0; c < planes; ++c) {
        local const int* corner = tile + c * plane + y * pitch + x;
#define TAKE(i, j) corner[(j) * pitch + (i)]
#define GIVE(j, key) medians[j] = (int4)(0, 1, 2, args.colours) == c ? (int4)(key) : medians[j]
        NETWORK
      }
      UNROLL for (int j = 0; j < ROWS; ++j) write_keys(PASS, own, left + x, top + y + j, medians[j]);
    }
  }
}
