// Counts R, G and B. Each work group counts in local memory first, since most pixels share a few bins.
#define TARGET global uint*
#include "common/items.h"
#include "common/stretch.h"

kernel void run(PASS_PARAMETERS, Stretch own, global const Extent* extent) {
  own = with_ends_found(own, extent);
  local uint bins[3 * HISTOGRAM_BINS];
  const int first = get_local_id(1) * get_local_size(0) + get_local_id(0), step = get_local_size(0) * get_local_size(1);
  for (int i = first; i < 3 * HISTOGRAM_BINS; i += step) bins[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_BLOCK(x, y) {
    for (int j = 0; j < ROWS && y + j < args.source.height; ++j) {
      const Pixel p = read_near(PASS, x, y, 0, j);
      atomic_inc(&bins[histogram_bin(own, p.r)]);
      atomic_inc(&bins[histogram_bin(own, p.g) + HISTOGRAM_BINS]);
      atomic_inc(&bins[histogram_bin(own, p.b) + 2 * HISTOGRAM_BINS]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = first; i < 3 * HISTOGRAM_BINS; i += step) {
    if (bins[i] != 0) atomic_add(&target[i], bins[i]);
  }
}
