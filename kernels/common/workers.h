// Under strips a work item is a worker that takes tiles until none is left, so a busy core holds nobody up.
// The scratch buffer starts with the count of tiles taken; each worker's own memory follows.

typedef struct {
  int left, top, right, bottom;
} Tile;

INLINE bool take_tile(PASS_PARAMETERS, Tile* tile) {
  const int down = (args.end_row - args.first_row + args.tile_height - 1) / args.tile_height;
  const int count = down * ((args.target.width + args.tile_width - 1) / args.tile_width);
  volatile global int* taken = (volatile global int*)scratch;
  const int index = atomic_inc(taken);
  // The last worker to leave resets the count for the next launch.
  if (index == count + (int)get_global_size(0) - 1) atomic_xchg(taken, 0);
  if (index >= count) return false;
  // Column by column: two cores side by side would fight over the cache lines that each prefetches past its edge.
  tile->left = index / down * args.tile_width;
  tile->top = args.first_row + index % down * args.tile_height;
  tile->right = min(tile->left + args.tile_width, args.target.width);
  tile->bottom = min(tile->top + args.tile_height, args.end_row);
  return true;
}

#define FOR_EACH_TILE(tile) for (Tile tile; take_tile(PASS, &tile);)

// A block is ROWS runs, one above the other.
#define FOR_EACH_BLOCK(x, y)                         \
  FOR_EACH_TILE(tile)                                \
  for (int y = tile.top; y < tile.bottom; y += ROWS) \
    for (int x = tile.left; x < tile.right; x += LANES)

INLINE global float* own_scratch(PASS_PARAMETERS) { return scratch + LANES + get_global_id(0) * args.scratch_floats; }

// In scratch memory the channels of a row are planes, `plane` floats apart.
INLINE Pixel load_planes(global const float* at, int plane, bool alpha) {
  return make_pixel(load_floats(at), load_floats(at + plane), load_floats(at + 2 * plane),
                    alpha ? load_floats(at + 3 * plane) : (floats)1.0f);
}

INLINE void store_planes(global float* at, int plane, bool alpha, Pixel p) {
  store_floats(at, p.r);
  store_floats(at + plane, p.g);
  store_floats(at + 2 * plane, p.b);
  if (alpha) store_floats(at + 3 * plane, p.a);
}
