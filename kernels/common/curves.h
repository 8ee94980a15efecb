// A picture's own tone curves, as the tables of ToneCurve. A float's bits give its place in one.
#include "common/pixel.h"

INLINE float along_curve(global const float* table, float x) {
  const int shift = 23 - CURVE_STEP_BITS, lowest = (127 - CURVE_OCTAVES) << 23, last = CURVE_ENTRIES - 2;
  const float size = x < 0.0f ? -x : x;
  const int position = as_int(size) > lowest ? as_int(size) - lowest : 0;
  const int entry = position >> shift < last ? position >> shift : last;
  const float share = size > 1.0f ? 1.0f + (size - 1.0f) * (2 << CURVE_STEP_BITS)
                                  : (position - (entry << shift)) * (1.0f / (1 << shift));
  const float value = table[entry] + (table[entry + 1] - table[entry]) * share;
  return x != x ? x : x < 0.0f ? -value : value;
}
