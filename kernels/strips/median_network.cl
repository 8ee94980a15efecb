// A small median, by the sorting network that the host defines as NETWORK. It makes ROWS rows at once.
#include "strips/keys.h"
#include "strips/ring.h"

KERNEL run(PASS_PARAMETERS, Ranking own) {
  BEGIN_PASS
  const Footprint f = own.footprint;
  Ring ring = make_ring(pass.scratch, line_length(&args, f) * sizeof(Key) / sizeof(float), SIDE + ROWS - 1);
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left, count = width * CHANNELS;
    for (int top = tile.top, y = top - SIDE + 1; top < tile.bottom; top += ROWS) {
      for (; y < top + ROWS; ++y) {
        global Key* newest = (global Key*)advance_ring(&ring);
        if (y < tile.bottom) load_line(&pass, tile.left + f.left, y + f.top + SIDE - 1, width + SIDE - 1, newest);
      }
      global const Key* lines[SIDE + ROWS - 1];
      UNROLL for (int j = 0; j < SIDE + ROWS - 1; ++j) lines[j] = (global const Key*)ring_row(ring, j);
      for (int x = 0; x < count; x += KEYS) {
        Keys medians[ROWS];
#define TAKE(i, j) load_keys(lines[j] + x + (i) * CHANNELS)
#define GIVE(j, keys) medians[j] = keys
        NETWORK
        UNROLL for (int j = 0; j < ROWS; ++j) {
          if (top + j < tile.bottom) store_samples(&pass, target_row(&pass, tile, top + j) + x, count - x, medians[j]);
        }
      }
    }
  }
}
