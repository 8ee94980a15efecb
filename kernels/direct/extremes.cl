// erode and dilate. The footprint is lines, side by side and centred on each other, with a length for each. A work item
// takes ROWS pixels along those lines, which share all that lies between their ends.
#include "common/item_keys.h"

#define BETTER(a, b) (own.greatest ? max(a, b) : min(a, b))

// A general build has one row, and much code for each read.
#if ROWS > 1
#define READ_LOOP _Pragma("unroll 4")
#else
#define READ_LOOP _Pragma("unroll 1")
#endif

kernel void run(PASS_PARAMETERS, Ranking own, global const int* lengths) {
  KNOWN_ARGUMENTS
  const int dx = own.along_rows, dy = 1 - dx, longest = dx ? own.footprint.width : own.footprint.height;
  const int along = ITEM_Y * ROWS, across = ITEM_X, x = dx ? along : across, y = dx ? across : along;
  if (x >= args.target.width || y >= args.target.height) return;

  int4 best[ROWS], shared = own.greatest ? INT_MIN : INT_MAX;
  UNROLL for (int j = 0; j < ROWS; ++j) best[j] = shared;
  for (int line = 0; line < own.steps; ++line) {
    const int length = lengths[line], start = (longest - length) / 2;
#define KEYS(i) read_keys(PASS, own, x + line * dy + start * dx, y + line * dx + start * dy, (i) * dx, (i) * dy)
    if (length < ROWS) {
      UNROLL for (int i = 0; i < 2 * ROWS - 2; ++i) {
        if (i >= length + ROWS - 1) continue;
        const int4 keys = KEYS(i);
        UNROLL for (int j = 0; j < ROWS; ++j) if (i >= j && i - j < length) best[j] = BETTER(best[j], keys);
      }
      continue;
    }
    int4 before = KEYS(ROWS - 1), after = before;
    UNROLL for (int j = 1; j < ROWS; ++j) {
      before = BETTER(before, KEYS(ROWS - 1 - j)), best[ROWS - 1 - j] = BETTER(best[ROWS - 1 - j], before);
      after = BETTER(after, KEYS(length - 1 + j)), best[j] = BETTER(best[j], after);
    }
    READ_LOOP for (int i = ROWS - 1; i < length; ++i) shared = BETTER(shared, KEYS(i));
  }
  UNROLL for (int j = 0; j < ROWS; ++j) write_keys(PASS, own, x + j * dx, y + j * dy, BETTER(best[j], shared));
}
