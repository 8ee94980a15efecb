// 256 bins each for R, G and B. Each work group counts in local memory first, since most pixels share a few bins.
#include "pass.h"

#define BINS 768

INLINE void count(local uint* bins, floats sample, int lanes) {
  const union {
    ints vector;
    int lane[LANES];
  } bin = {to_ints(bounded(sample, (floats)0.0f, (floats)1.0f) * 255.0f + 0.5f)};
#if STRIPS
  for (int i = 0; i < lanes; ++i) ++bins[bin.lane[i]];
#else
  atomic_inc(&bins[bin.lane[0]]);
#endif
}

ENTRY run(PASS_PARAMETERS, global uint* totals) {
  local uint bins[BINS];
  const int first = get_local_id(1) * get_local_size(0) + get_local_id(0), step = get_local_size(0) * get_local_size(1);
  for (int i = first; i < BINS; i += step) bins[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_BLOCK(x, y) {
    const int lanes = min(LANES, args.source.width - x);
    for (int j = 0; j < ROWS && y + j < args.source.height; ++j) {
      const Pixel p = read_near(PASS, x, y, 0, j);
      count(bins, p.r, lanes);
      count(bins + 256, p.g, lanes);
      count(bins + 512, p.b, lanes);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = first; i < BINS; i += step) {
    if (bins[i] != 0) atomic_add(&totals[i], bins[i]);
  }
}
