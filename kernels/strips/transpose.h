// Turns a square of 16 x 16 floats about its diagonal. Rows are `pitch` floats apart.
#include "strips/vectors.h"

RARE void transpose(global const float* from, int from_pitch, global float* to, int to_pitch) {
#if CLANG_ON_CPU && BLOCK == 1
  // Narrow registers are quickest at shuffles that stay within their halves.
  typedef float4 __attribute__((aligned(4))) Four;
  UNROLL for (int part = 0; part < 8; ++part) {
    const int row = part / 4 * 8, column = part % 4 * 4;
    float8 v[4];
    UNROLL for (int i = 0; i < 4; ++i) {
      global const float* at = from + (row + i) * from_pitch + column;
      v[i] = (float8)(*(global const Four*)at, *(global const Four*)(at + 4 * from_pitch));
    }
#define LOW_HALVES(a, b) __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13)
#define HIGH_HALVES(a, b) __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15)
    const float8 a = LOW_HALVES(v[0], v[2]), b = LOW_HALVES(v[1], v[3]), c = HIGH_HALVES(v[0], v[2]),
                 d = HIGH_HALVES(v[1], v[3]);
    v[0] = LOW_HALVES(a, b), v[1] = HIGH_HALVES(a, b), v[2] = LOW_HALVES(c, d), v[3] = HIGH_HALVES(c, d);
    typedef float8 __attribute__((aligned(4))) Eight;
    UNROLL for (int i = 0; i < 4; ++i) * (global Eight*)(to + (column + i) * to_pitch + row) = v[i];
  }
#else
  // Four perfect shuffles.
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
#endif
}
