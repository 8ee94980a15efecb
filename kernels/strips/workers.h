// Under strips a work item is a worker that takes tiles until none is left, so a busy core holds nobody up.
#include "common/pixel.h"
#include "strips/runs.h"

typedef struct {
  global const uchar *source, *original;
  global uchar* target;
  volatile global int* tiles_taken;
  global uchar* spare_run;  // room for one run of any format
  global float* scratch;    // the worker's own
  Arguments args;
} Pass;

// The scratch buffer starts with the count of tiles taken; each worker's own memory follows.
#define KERNEL __attribute__((reqd_work_group_size(1, 1, 1))) kernel void
#define PASS_PARAMETERS \
  global const uchar *source, global const uchar *original, global uchar *target, global float *memory, Arguments args
#define BEGIN_PASS                                                                                        \
  global float* const own_memory = memory + LANES + get_global_id(0) * (4 * LANES + args.scratch_floats); \
  const Pass pass = {source,                                                                              \
                     original,                                                                            \
                     target,                                                                              \
                     (volatile global int*)memory,                                                        \
                     (global uchar*)own_memory,                                                           \
                     own_memory + 4 * LANES,                                                              \
                     args};

typedef struct {
  int left, top, right, bottom;
} Tile;

INLINE bool take_tile(const Pass* pass, Tile* tile) {
  const Arguments* args = &pass->args;
  const int index = args->first_tile + atomic_inc(pass->tiles_taken);
  // The last worker to leave resets the count for the next launch.
  if (index == args->end_tile + (int)get_global_size(0) - 1) atomic_xchg(pass->tiles_taken, 0);
  if (index >= args->end_tile) return false;
  // Column by column: two cores side by side would fight over the cache lines that each prefetches past its edge.
  const int down = (args->end_row - args->first_row + args->tile_height - 1) / args->tile_height;
  tile->left = index / down * args->tile_width;
  tile->top = args->first_row + index % down * args->tile_height;
  tile->right = min(tile->left + args->tile_width, args->target.width);
  tile->bottom = min(tile->top + args->tile_height, args->end_row);
  return true;
}

#define FOR_EACH_TILE(tile) for (Tile tile; take_tile(&pass, &tile);)
