// Part of plain_images.h. PoCL's exp, log, pow, sin, cos and atan2 stay exact through long chains of single-precision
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

// The sine of an angle up to a million, moved on by that many half-turns. Half of one gives the cosine.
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

// For a point that is finite and not the origin.
CLVIEW_INLINE float4 clview_angle(float4 up, float4 across) {
  const double4 x = fabs(clview_wide(across)), y = fabs(clview_wide(up)), less = x < y ? x : y, more = x < y ? y : x;
  // Measured from the nearest axis or diagonal, the tangent is small.
  const long4 diagonal = less > more * (M_SQRT2 - 1);
  const double4 t = (diagonal ? less - more : less) / (diagonal ? less + more : more), t2 = t * t, t4 = t2 * t2;
  const double4 even = 1 + t4 * (1. / 5 + t4 * (1. / 9 + t4 * (1. / 13 + t4 * (1. / 17))));
  const double4 odd = 1. / 3 + t4 * (1. / 7 + t4 * (1. / 11 + t4 * (1. / 15 + t4 * (1. / 19))));
  double4 angle = t * (even - t2 * odd) + (diagonal ? M_PI_4 : 0.0);
  angle = x < y ? M_PI_2 - angle : angle;
  return copysign(clview_narrow(clview_wide(across) < 0.0 ? M_PI - angle : angle), up);
}

// The driver's own functions take the unusual arguments.
#define CLVIEW_RARE static __attribute__((noinline, const))
CLVIEW_RARE float4 clview_any_log(float4 x) { return log(x); }
CLVIEW_RARE float4 clview_any_sin(float4 x) { return sin(x); }
CLVIEW_RARE float4 clview_any_cos(float4 x) { return cos(x); }
CLVIEW_RARE float4 clview_any_pow(float4 x, float4 y) { return pow(x, y); }
CLVIEW_RARE float4 clview_any_powr(float4 x, float4 y) { return powr(x, y); }
CLVIEW_RARE float4 clview_any_atan2(float4 y, float4 x) { return atan2(y, x); }

CLVIEW_INLINE float4 clview_logarithm(float4 x, double factor) {
  const double4 natural = clview_natural_log(x);
  if (clview_all(clview_is_usual(x))) return clview_narrow(natural * factor);
  // Zero, infinity and NaN give the same in any base.
  return clview_is_usual(x) ? clview_narrow(natural * factor) : clview_any_log(x);
}

CLVIEW_INLINE float4 clview_pow(float4 x, float4 y, bool is_powr) {
  const float4 size = fabs(x), rounded = y + 0x1.8p23f;
  const int4 is_zero = (x == 0.0f) & (y > 0.0f), may_be_negative = (rounded - 0x1.8p23f == y) & -!is_powr;
  if (!clview_all((is_zero | clview_is_usual(size)) & clview_is_near(y) & ((as_int4(x) >= 0) | may_be_negative)))
    return is_powr ? clview_any_powr(x, y) : clview_any_pow(x, y);
  const float4 power = is_zero ? 0.0f : clview_power_of_two(clview_natural_log(size) * (clview_wide(y) * M_LOG2E));
  return as_float4(as_uint4(power) | (as_uint4(x) & as_uint4(rounded) << 31));
}

// Of two overloads that fit as well, Clang takes the one with an enable_if.
#define CLVIEW_PREFERRED CLVIEW_INLINE __attribute__((enable_if(1, "")))
#define CLVIEW_UNARY(name, value)                                     \
  CLVIEW_PREFERRED float4 name(float4 x) { return value; }            \
  CLVIEW_PREFERRED float3 name(float3 x) { return name(x.xyzz).xyz; } \
  CLVIEW_PREFERRED float2 name(float2 x) { return name(x.xyxy).xy; }  \
  CLVIEW_PREFERRED float name(float x) { return name((float4)x).x; }
#define CLVIEW_BINARY(name, value)                                                      \
  CLVIEW_PREFERRED float4 name(float4 x, float4 y) { return value; }                    \
  CLVIEW_PREFERRED float3 name(float3 x, float3 y) { return name(x.xyzz, y.xyzz).xyz; } \
  CLVIEW_PREFERRED float2 name(float2 x, float2 y) { return name(x.xyxy, y.xyxy).xy; }  \
  CLVIEW_PREFERRED float name(float x, float y) { return name((float4)x, (float4)y).x; }
#define CLVIEW_EACH_PRECISION(DEFINE, name, value) \
  DEFINE(name, value) DEFINE(native_##name, value) DEFINE(half_##name, value)

CLVIEW_EACH_PRECISION(CLVIEW_UNARY, exp, clview_power_of_two(clview_wide(x) * M_LOG2E))
CLVIEW_EACH_PRECISION(CLVIEW_UNARY, exp2, clview_power_of_two(clview_wide(x)))
CLVIEW_EACH_PRECISION(CLVIEW_UNARY, log, clview_logarithm(x, 1))
CLVIEW_EACH_PRECISION(CLVIEW_UNARY, log2, clview_logarithm(x, M_LOG2E))
CLVIEW_EACH_PRECISION(CLVIEW_UNARY, log10, clview_logarithm(x, M_LOG10E))
CLVIEW_EACH_PRECISION(CLVIEW_UNARY, sin, clview_all(clview_is_near(x)) ? clview_sine(x, 0) : clview_any_sin(x))
CLVIEW_EACH_PRECISION(CLVIEW_UNARY, cos, clview_all(clview_is_near(x)) ? clview_sine(x, 0.5) : clview_any_cos(x))
CLVIEW_EACH_PRECISION(CLVIEW_BINARY, powr, clview_pow(x, y, true))
CLVIEW_BINARY(pow, clview_pow(x, y, false))
CLVIEW_BINARY(atan2, clview_all(clview_is_usual(fabs(x) + fabs(y))) ? clview_angle(x, y) : clview_any_atan2(x, y))

// These are one instruction each, where PoCL branches.
#if __has_builtin(__builtin_elementwise_roundeven) && (defined(__SSE4_1__) || defined(__aarch64__))
CLVIEW_UNARY(floor, __builtin_elementwise_floor(x))
CLVIEW_UNARY(ceil, __builtin_elementwise_ceil(x))
CLVIEW_UNARY(rint, __builtin_elementwise_roundeven(x))
CLVIEW_PREFERRED int convert_int_rte(float x) { return rint(x); }
CLVIEW_PREFERRED int2 convert_int2_rte(float2 x) { return convert_int2(rint(x)); }
CLVIEW_PREFERRED int4 convert_int4_rte(float4 x) { return convert_int4(rint(x)); }
CLVIEW_PREFERRED int4 convert_int4_sat_rte(float4 x) { return convert_int4_sat(rint(x)); }
#endif
#endif
