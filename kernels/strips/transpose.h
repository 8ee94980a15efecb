// Turns a square of 16 x 16 floats about its diagonal, by four perfect shuffles. Rows are `pitch` floats apart.
#include "strips/vectors.h"

RARE void transpose(global const float* from, int from_pitch, global float* to, int to_pitch) {
  uint16 rows[LANES], shuffled[LANES];
  UNROLL for (int i = 0; i < LANES; ++i) rows[i] = load_words(from + i * from_pitch);
  UNROLL for (int round = 0; round < 4; ++round) {
    UNROLL for (int i = 0; i < LANES / 2; ++i) {
      shuffled[2 * i] = zip_low(rows[i], rows[i + LANES / 2]);
      shuffled[2 * i + 1] = zip_high(rows[i], rows[i + LANES / 2]);
    }
    UNROLL for (int i = 0; i < LANES; ++i) rows[i] = shuffled[i];
  }
  UNROLL for (int i = 0; i < LANES; ++i) store_words(to + i * to_pitch, rows[i]);
}
