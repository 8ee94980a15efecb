// Per-pixel changes: depth, straight or premultiplied alpha, the sRGB curve, and grey.
#include "pass.h"

// For x > 0, good to 1e-6. A driver's pow is exact at several times the cost.
INLINE floats power(floats x, float exponent) {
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
}

INLINE floats curved(floats x, int curve) {
  if (curve == CURVE_DECODE) return x > 0.04045f ? power((x + 0.055f) * (1 / 1.055f), 2.4f) : x * (1 / 12.92f);
  return x > 0.0031308f ? 1.055f * power(x, 1 / 2.4f) - 0.055f : x * 12.92f;
}

INLINE floats stored(floats x, int depth) {
  x = bounded(x, (floats)0.0f, (floats)1.0f);
  if (LANES > 1 || depth == DEPTH_F32) return x;
  // write_imagef may round a little either way, and the next filter would magnify the level that it missed.
  const float full = depth == DEPTH_U8 ? 255 : 65535;
  return to_floats(to_ints(x * full + 0.5f)) * (1 / full);
}

INLINE Pixel converted(Arguments args, Pixel p) {
  if (args.grays) p.r = p.g = p.b = 0.299f * p.r + 0.587f * p.g + 0.114f * p.b;
  if (args.from_premultiplied) p = unpremultiplied(p);
  if (args.curve) p = make_pixel(curved(p.r, args.curve), curved(p.g, args.curve), curved(p.b, args.curve), p.a);
  if (args.to_premultiplied) p = colour_scaled(p, p.a);
  const int depth = args.target.depth;
  return depth == DEPTH_F32 && !args.finish.clamps
             ? p
             : make_pixel(stored(p.r, depth), stored(p.g, depth), stored(p.b, depth), stored(p.a, depth));
}

INLINE void convert(PASS_PARAMETERS, global const float* unused) {
  FOR_EACH_BLOCK(x, y) {
    Pixel column[ROWS];
    UNROLL for (int j = 0; j < ROWS; ++j) column[j] = read_near(PASS, x, y, 0, j);
    UNROLL for (int j = 0; j < ROWS; ++j) {
      if (y + j < args.target.height) write_pixel(PASS, x, y + j, converted(args, column[j]));
    }
  }
}

KERNEL(convert)
