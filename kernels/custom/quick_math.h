// Follows plain_images.h. PoCL's exp, log, pow, sin and cos keep floats exact through long chains of single-precision
// steps. A short series in double precision is as exact, several times quicker, and takes four lanes at once.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// Adding this rounds to a whole number, and leaves that in the lowest bits.
#define CLVIEW_ROUNDER 0x1.8p52
#define clview_wide(x) clview_convert(x, double4)
#define clview_narrow(x) clview_convert(x, float4)

// NaN stays, and what is too large or small for a float becomes infinity or zero as it narrows.
CLVIEW_INLINE float4 clview_power_of_two(double4 x) {
  x = x < -200.0 ? -200.0 : x;
  x = x > 200.0 ? 200.0 : x;
  const double4 rounded = x + (CLVIEW_ROUNDER + 1023), t = (x - (rounded - (CLVIEW_ROUNDER + 1023))) * M_LN2;
  const double4 t2 = t * t;
  const double4 low = (1 + t) + t2 * (1. / 2 + t * (1. / 6));
  const double4 high = (1. / 24 + t * (1. / 120)) + t2 * (1. / 720 + t * (1. / 5040));
  return clview_narrow((low + t2 * t2 * high) * __builtin_astype(__builtin_astype(rounded, ulong4) << 52, double4));
}

// For x that is positive and finite.
CLVIEW_INLINE double4 clview_natural_log(float4 x) {
  const ulong4 bits = __builtin_astype(clview_wide(x), ulong4);
  const ulong4 octave = (bits + (as_ulong(1.0) - as_ulong(M_SQRT1_2))) >> 52;
  const double4 mantissa = __builtin_astype(bits - (octave << 52) + as_ulong(1.0), double4);
  const double4 exponent = __builtin_astype(octave + as_ulong(CLVIEW_ROUNDER), double4) - (CLVIEW_ROUNDER + 1023);
  const double4 s = (mantissa - 1) / (mantissa + 1), s2 = s * s, s4 = s2 * s2;
  const double4 even = 2 + s4 * (2. / 5 + s4 * (2. / 9)), odd = 2. / 3 + s4 * (2. / 7 + s4 * (2. / 11));
  return exponent * M_LN2 + s * (even + s2 * odd);
}

// The sine of x plus 0 or half a half-turn, for x up to a million.
CLVIEW_INLINE float4 clview_sine(float4 angle, double half_turns) {
  const double4 x = clview_wide(angle), rounded = (x * M_1_PI + half_turns) + CLVIEW_ROUNDER;
  // Pi comes in two parts, and the product with the first is exact.
  const double4 n = rounded - CLVIEW_ROUNDER - half_turns, t = x - n * 0x1.921fb544p1 - n * 0x1.0b4611a626331p-33;
  const double4 t2 = t * t, t4 = t2 * t2;
  const double4 even = 1 + t4 * (1. / 120 + t4 * (1. / 362880 + t4 * (1. / 6227020800)));
  const double4 odd = 1. / 6 + t4 * (1. / 5040 + t4 * (1. / 39916800));
  const ulong4 sign = __builtin_astype(rounded, ulong4) << 63;
  return clview_narrow(__builtin_astype(__builtin_astype(t * (even - t2 * odd), ulong4) ^ sign, double4));
}

CLVIEW_INLINE bool clview_all(int4 is_true) {
  return __builtin_expect((as_ulong2(is_true).x & as_ulong2(is_true).y) == ~0UL, 1);
}
#define clview_is_usual(x) ((x > 0.0f) & (x < INFINITY))
#define clview_is_near(x) ((x > -1e6f) & (x < 1e6f))

// The driver's own functions take the unusual arguments.
#define CLVIEW_RARE static __attribute__((noinline, const))
CLVIEW_RARE float4 clview_any_log(float4 x) { return log(x); }
CLVIEW_RARE float4 clview_any_log2(float4 x) { return log2(x); }
CLVIEW_RARE float4 clview_any_pow(float4 x, float4 y) { return pow(x, y); }
CLVIEW_RARE float4 clview_any_sin(float4 x) { return sin(x); }
CLVIEW_RARE float4 clview_any_cos(float4 x) { return cos(x); }

#define clview_exp(x) clview_power_of_two(clview_wide(x) * M_LOG2E)
#define clview_exp2(x) clview_power_of_two(clview_wide(x))
#define clview_log(x) (clview_all(clview_is_usual(x)) ? clview_narrow(clview_natural_log(x)) : clview_any_log(x))
#define clview_log2(x) \
  (clview_all(clview_is_usual(x)) ? clview_narrow(clview_natural_log(x) * M_LOG2E) : clview_any_log2(x))
#define clview_sin(x) (clview_all(clview_is_near(x)) ? clview_sine(x, 0) : clview_any_sin(x))
#define clview_cos(x) (clview_all(clview_is_near(x)) ? clview_sine(x, 0.5) : clview_any_cos(x))

CLVIEW_INLINE float4 clview_pow(float4 x, float4 y) {
  const int4 is_black = (as_int4(x) == 0) & (y > 0.0f);
  if (!clview_all(is_black | (clview_is_usual(x) & clview_is_near(y)))) return clview_any_pow(x, y);
  return is_black ? 0.0f : clview_power_of_two(clview_natural_log(x) * (clview_wide(y) * M_LOG2E));
}

// Of two overloads that fit as well, Clang takes the one with an enable_if.
#define CLVIEW_PREFERRED CLVIEW_INLINE __attribute__((enable_if(1, "")))
#define CLVIEW_UNARY(name, quick)                                     \
  CLVIEW_PREFERRED float4 name(float4 x) { return quick(x); }         \
  CLVIEW_PREFERRED float3 name(float3 x) { return name(x.xyzz).xyz; } \
  CLVIEW_PREFERRED float2 name(float2 x) { return name(x.xyxy).xy; }  \
  CLVIEW_PREFERRED float name(float x) { return name((float4)x).x; }
#define CLVIEW_EACH_PRECISION(name)          \
  CLVIEW_UNARY(name, clview_##name)          \
  CLVIEW_UNARY(native_##name, clview_##name) \
  CLVIEW_UNARY(half_##name, clview_##name)
CLVIEW_EACH_PRECISION(exp)
CLVIEW_EACH_PRECISION(exp2)
CLVIEW_EACH_PRECISION(log)
CLVIEW_EACH_PRECISION(log2)
CLVIEW_EACH_PRECISION(sin)
CLVIEW_EACH_PRECISION(cos)
CLVIEW_PREFERRED float4 pow(float4 x, float4 y) { return clview_pow(x, y); }
CLVIEW_PREFERRED float3 pow(float3 x, float3 y) { return pow(x.xyzz, y.xyzz).xyz; }
CLVIEW_PREFERRED float2 pow(float2 x, float2 y) { return pow(x.xyxy, y.xyxy).xy; }
CLVIEW_PREFERRED float pow(float x, float y) { return pow((float4)x, (float4)y).x; }
#endif
