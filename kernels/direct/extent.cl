// The least, the greatest and the sum of the colours. Each work group gathers its own first.
#define TARGET global Extent*
#include "common/items.h"
#include "common/stretch.h"

#define MOST_ITEMS 128

kernel void run(PASS_PARAMETERS) {
  local Tally tallies[MOST_ITEMS];
  const int item = get_local_id(1) * get_local_size(0) + get_local_id(0), items = get_local_size(0) * get_local_size(1);
  Tally tally = empty_tally();
  FOR_EACH_BLOCK(x, y) {
    for (int j = 0; j < ROWS && y + j < args.source.height; ++j)
      tally_pixel(&tally, read_near(PASS, x, y, 0, j), args.colours, 1);
  }
  tallies[item] = tally;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item > 0) return;
  for (int i = 1; i < items; ++i) {
    tally.least = min(tally.least, tallies[i].least);
    tally.greatest = max(tally.greatest, tallies[i].greatest);
    tally.count += tallies[i].count;
    tally.sum += tallies[i].sum;
  }
  add_to_extent(target, tally.least, tally.greatest, tally.count, tally.sum, GROUP_X + 7 * GROUP_Y);
}
