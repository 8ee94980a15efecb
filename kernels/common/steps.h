// Per-pixel steps: alpha, the sRGB curve, grey and depth. They run inside the pass that reads or writes the pixel.
#include "common/pixel.h"

// For x > 0, good to 1e-6. A driver's pow is exact at several times the cost.
INLINE floats power(floats x, float exponent) {
#if defined(__NV_CL_C_VERSION) && !STRIPS
  // Other drivers promise nothing about these two.
  return native_exp2(exponent * native_log2(x));
#else
  const ints octave = (as_ints(x) - as_int(M_SQRT1_2_F)) >> 23;
  const floats mantissa = as_floats(as_ints(x) - (octave << 23));
  const floats s = (mantissa - 1.0f) / (mantissa + 1.0f), s2 = s * s;
  const floats ln_mantissa = s * (2.0f + s2 * (2.0f / 3 + s2 * (2.0f / 5 + s2 * (2.0f / 7))));
  const floats y = (to_floats(octave) + ln_mantissa * M_LOG2E_F) * exponent;
  const ints whole = to_ints(bounded(y, (floats)-126.0f, (floats)127.0f) + 128.5f) - 128;
  const floats t = (y - to_floats(whole)) * M_LN2_F;
  const floats e =
      1.0f + t * (1.0f + t * (0.5f + t * (1.0f / 6 + t * (1.0f / 24 + t * (1.0f / 120 + t * (1.0f / 720))))));
  return e * as_floats((whole + 127) << 23);
#endif
}

INLINE floats decoded(floats x) {
  return x > 0.04045f ? power(multiply_add(x, 1 / 1.055f, 0.055f / 1.055f), 2.4f) : x * (1 / 12.92f);
}

INLINE floats encoded(floats x) {
  return x > 0.0031308f ? multiply_add(power(x, 1 / 2.4f), 1.055f, -0.055f) : x * 12.92f;
}

// What storing the sample would leave of it. A full scale of 0 only clamps.
INLINE floats stored(floats x, float full) {
  x = bounded(x, (floats)0.0f, (floats)1.0f);
  return full == 0.0f ? x : to_floats(to_ints(multiply_add(x, full, 0.5f))) * (1 / full);
}

INLINE floats in_layer(int step, floats x) {
  const int low = step == STEP_KEEP_DIM ? -1 : as_int(step == STEP_MARK_NON_FINITE ? FLT_MAX : (float)BRIGHTEST_DIM);
  const int high =
      step == STEP_MARK_NON_FINITE ? INT_MAX : as_int(step == STEP_KEEP_DIM ? (float)BRIGHTEST_DIM : FLT_MAX);
  const ints size = as_ints(x) & INT_MAX;
  return size > low && size <= high ? (step < STEP_MARK_BRIGHT ? x : (floats)1.0f) : (floats)0.0f;
}

// A grey pixel needs only its first colour, and comes back with all three.
INLINE Pixel after_step(int step, bool gray, Pixel p) {
#define EACH_COLOUR(value)         \
  {                                \
    p.r = value(p.r);              \
    p.g = gray ? p.r : value(p.g); \
    p.b = gray ? p.r : value(p.b); \
  }
#define STORED(x) stored(x, full)
  const float full = step == STEP_ROUND_8 ? 255 : step == STEP_ROUND_16 ? 65535 : 0;
  switch (step) {
    case STEP_PREMULTIPLY:
      return colour_scaled(p, p.a);
    case STEP_UNPREMULTIPLY:
      return colour_scaled(p, (p.a < 0.0f ? -p.a : p.a) > 1e-30f ? 1.0f / p.a : (floats)0.0f);
    case STEP_DECODE:
      EACH_COLOUR(decoded)
      return p;
    case STEP_ENCODE:
      EACH_COLOUR(encoded)
      return p;
    case STEP_GRAY:
      p.r = p.g = p.b =
          multiply_add(p.r, CLVIEW_LUMA_RED, multiply_add(p.g, CLVIEW_LUMA_GREEN, p.b * CLVIEW_LUMA_BLUE));
      return p;
    case STEP_CLAMP:
    case STEP_ROUND_8:
    case STEP_ROUND_16:
      EACH_COLOUR(STORED)
      p.a = STORED(p.a);
      return p;
    case STEP_KEEP_DIM:
    case STEP_KEEP_BRIGHT:
    case STEP_MARK_BRIGHT:
    case STEP_MARK_NON_FINITE:
      return make_pixel(in_layer(step, p.r), in_layer(step, p.g), in_layer(step, p.b), in_layer(step, p.a));
  }
  return p;
}

#ifdef KNOWN_ARGUMENTS
// The list is a constant, so only its own steps are left. A loop here would hide that until too late.
INLINE void apply_steps(Steps steps, bool gray, Pixel* p) {
#define STEP(i) *p = after_step(steps >> STEP_BITS * i & 15, gray, *p)
  STEP(0), STEP(1), STEP(2), STEP(3), STEP(4), STEP(5), STEP(6), STEP(7);
}
#else
RARE void apply_steps(Steps steps, bool gray, Pixel* pixel) {
  Pixel p = *pixel;
  for (; steps != 0; steps >>= STEP_BITS) {
    p = after_step(steps & 15, gray, p);
    gray = gray || (steps & 15) == STEP_GRAY;
  }
  *pixel = p;
}
#endif
