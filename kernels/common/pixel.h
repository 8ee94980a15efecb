// A Pixel is one pixel under direct and tiled, and a run of LANES pixels under strips. The same arithmetic serves both.
#include "common/arguments.h"
#include "common/border.h"

#define INLINE static inline __attribute__((always_inline))
// Rare paths stay out of the loops, and out of the compiler's time.
#define RARE static __attribute__((noinline))
#define UNROLL _Pragma("unroll")

#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define CLANG_ON_CPU 1
#endif

#if STRIPS
#define LANES 16
typedef float16 floats;
typedef int16 ints;
#define LANE_INDEX ((ints)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define as_floats as_float16
#define as_ints as_int16
// Clang's own conversion is one instruction, where a driver's convert_float16 may be a loop.
#if CLANG_ON_CPU
#define to_floats(value) __builtin_convertvector(value, float16)
#define to_ints(value) __builtin_convertvector(value, int16)
#else
#define to_floats convert_float16
#define to_ints convert_int16
#endif
// These too are single instructions, where a driver's fma and clamp may not be. NaN becomes low.
#define multiply_add(a, b, c) ((a) * (b) + (c))
#define at_most(value, high) ((value) < (high) ? (value) : (high))
#define bounded(value, low, high) at_most((value) > (low) ? (value) : (low), high)
#else
#define LANES 1
typedef float floats;
typedef int ints;
#define LANE_INDEX 0
#define as_floats as_float
#define as_ints as_int
#define to_floats convert_float
#define to_ints convert_int
// Spelt out, so that general and specialised builds round alike.
#define multiply_add(a, b, c) mad(a, b, c)
#define bounded(value, low, high) fmin(fmax(value, low), high)
#endif

INLINE float full_scale(int depth) { return depth == DEPTH_U8 ? 255 : depth == DEPTH_U16 ? 65535 : 1; }

INLINE int padded(int count, int multiple) { return (count + multiple - 1) / multiple * multiple; }

typedef struct {
  floats r, g, b, a;
} Pixel;

INLINE Pixel make_pixel(floats r, floats g, floats b, floats a) {
  const Pixel p = {r, g, b, a};
  return p;
}

#define NO_PIXEL make_pixel(0.0f, 0.0f, 0.0f, 0.0f)
#define BLACK_PIXEL make_pixel(0.0f, 0.0f, 0.0f, 1.0f)

INLINE Pixel scaled(Pixel p, floats weight) {
  return make_pixel(p.r * weight, p.g * weight, p.b * weight, p.a * weight);
}

INLINE Pixel colour_scaled(Pixel p, floats weight) { return make_pixel(p.r * weight, p.g * weight, p.b * weight, p.a); }

INLINE Pixel plus(Pixel p, Pixel q) { return make_pixel(p.r + q.r, p.g + q.g, p.b + q.b, p.a + q.a); }

INLINE Pixel minus(Pixel p, Pixel q) { return make_pixel(p.r - q.r, p.g - q.g, p.b - q.b, p.a - q.a); }

INLINE Pixel accumulate(Pixel sum, Pixel p, floats weight) {
  return make_pixel(multiply_add(p.r, weight, sum.r), multiply_add(p.g, weight, sum.g),
                    multiply_add(p.b, weight, sum.b), multiply_add(p.a, weight, sum.a));
}

// An alpha too small for 16 bits is rounding noise, and so is its colour, which dividing by it would magnify.
#define FAINTEST_ALPHA 7e-6f

// Adding this to a level rounds it, to the even one at a tie, and leaves that in the float's lowest bits.
#define ROUNDER 0x1p23f

// Added before the rest of ROUNDER, this first rounds away the noise in a sum that should be a tie.
INLINE float first_rounder(const Epilogue* how, int depth) {
  return !how->ties_are_common ? ROUNDER : depth == DEPTH_U8 ? 0x1p13f : 0x1p19f;
}

INLINE floats joined(const Epilogue* how, floats sum, floats before) {
  if (how->layer == LAYER_WHERE_MARKED) return before > how->least_mark ? sum : (floats)0.0f;
  return how->layer == LAYER_ADDED ? before + sum : sum > how->least_mark ? (floats)how->spoilt : before;
}

// Alpha, div, bias, unsharp and clamping, for every filter under every method.
INLINE Pixel apply_epilogue(const Epilogue* how, Pixel sum, Pixel original) {
  if (how->layer) {
    return make_pixel(joined(how, sum.r, original.r), joined(how, sum.g, original.g), joined(how, sum.b, original.b),
                      how->filters_alpha ? joined(how, sum.a, original.a) : (floats)1.0f);
  }
  Pixel p = colour_scaled(sum, how->gain);
  if (how->original_gain != 0.0f) p = accumulate(p, original, how->original_gain);
  const floats alpha = how->filters_alpha ? sum.a : original.a;
  if (how->bias != 0.0f) p = accumulate(p, make_pixel(alpha, alpha, alpha, 0.0f), how->bias);
  p.a = alpha;
  if (how->clamps) {
    const floats zero = 0.0f;
    if (how->filters_alpha) p.a = p.a > FAINTEST_ALPHA ? bounded(p.a, zero, (floats)1.0f) : zero;
    p = make_pixel(bounded(p.r, zero, p.a), bounded(p.g, zero, p.a), bounded(p.b, zero, p.a), p.a);
  } else if (how->bounds_colour) {
    p.a = p.a > FAINTEST_ALPHA || p.a < how->real_negative_alpha ? p.a : (floats)0.0f;
    const floats size = p.a < 0.0f ? -p.a : p.a, low = size * how->least_colour, high = size * how->greatest_colour;
    p = make_pixel(bounded(p.r, low, high), bounded(p.g, low, high), bounded(p.b, low, high), p.a);
  } else if (how->reads_original) {
    // An invisible pixel has no colour to pass on to the next filter.
    p = make_pixel(alpha == 0.0f ? alpha : p.r, alpha == 0.0f ? alpha : p.g, alpha == 0.0f ? alpha : p.b, alpha);
  }
  return p;
}
