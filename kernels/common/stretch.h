// Finding a picture's least and greatest colour, and stretching a range of values to 0..1.
#include "common/order.h"
#include "common/steps.h"

typedef struct {
  ints least, greatest, count;
  floats sum;
} Tally;

INLINE Tally empty_tally(void) {
  const Tally tally = {INT_MAX, INT_MIN, 0, 0.0f};
  return tally;
}

INLINE void tally_sample(Tally* tally, floats sample, ints counts) {
  const ints key = reordered(as_ints(sample));
  counts = counts && (as_ints(sample) & INT_MAX) < 0x7f800000;
  tally->least = counts && key < tally->least ? key : tally->least;
  tally->greatest = counts && key > tally->greatest ? key : tally->greatest;
  tally->count += counts & 1;
  tally->sum += counts ? sample : (floats)0.0f;
}

INLINE void tally_pixel(Tally* tally, Pixel p, int colours, ints inside) {
  const ints visible = inside && p.a != 0.0f;
  tally_sample(tally, p.r, visible);
  if (colours == 3) tally_sample(tally, p.g, visible), tally_sample(tally, p.b, visible);
}

INLINE void add_to_extent(volatile global Extent* extent, int least, int greatest, int count, float sum, int slot) {
  atomic_max(&extent->inverted_least, ~as_uint(least ^ INT_MIN));
  atomic_max(&extent->greatest, as_uint(greatest ^ INT_MIN));
  atomic_add(&extent->count, count);
  volatile global uint* total = (volatile global uint*)&extent->sums[slot % EXTENT_SUMS];
  for (uint guess = 0, found; (found = atomic_cmpxchg(total, guess, as_uint(as_float(guess) + sum))) != guess;)
    guess = found;
}

INLINE floats in_units(Stretch own, floats sample) {
  return own.whole ? to_floats(to_ints(multiply_add(sample, own.full, 0.5f))) : sample * own.full;
}

// A picture of one value keeps its full range.
INLINE Stretch with_ends_found(Stretch own, global const Extent* extent) {
  if (!own.finds_black && !own.finds_white) return own;
  const int least = as_int(~extent->inverted_least) ^ INT_MIN, greatest = as_int(extent->greatest) ^ INT_MIN;
  float2 ends = (float2)(as_float(reordered(least)), as_float(reordered(greatest)));
  ends = (ends.x < ends.y ? ends : (float2)(0, 1)) * own.full;
  if (own.whole) ends = rint(ends);
  if (own.finds_black) own.black = ends.x;
  if (own.finds_white) own.white = ends.y;
  return own;
}

// With no room between black and white, it is a threshold.
INLINE floats stretched(Stretch own, floats sample) {
  const floats value = in_units(own, sample), zero = 0.0f, one = 1.0f;
  if (own.black == own.white) return value > own.black ? one : zero;
  floats share = bounded((value - own.black) * (1 / (own.white - own.black)), zero, one);
  if (own.exponent != 1) share = share > zero ? bounded(power(share, own.exponent), zero, one) : zero;
  return sample != sample ? sample : share;
}

INLINE Pixel stretched_pixel(Stretch own, Pixel p, int colours) {
  p.r = stretched(own, p.r);
  p.g = colours == 1 ? p.r : stretched(own, p.g);
  p.b = colours == 1 ? p.r : stretched(own, p.b);
  return p;
}

INLINE ints histogram_bin(Stretch own, floats sample) {
  return to_ints(bounded(stretched(own, sample), (floats)0.0f, (floats)1.0f) * (float)(HISTOGRAM_BINS - 1) + 0.5f);
}
