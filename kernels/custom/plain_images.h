// Goes before a user's kernel on a CPU, and turns its images into plain memory that inline code reads. A driver makes
// a general call for each pixel. The host defines CLVIEW_TYPE if every image has the same type of sample.
// What this lacks fails to compile, and the kernel then gets the driver's images.
#include "common/border.h"

// See compute/custom/plain_images.cpp.
typedef struct {
  ulong pixels;  // an argument may hold no pointer
  int width, height, type;
} ClviewImage;
enum {
  CLVIEW_UNORM_8,
  CLVIEW_UNORM_16,
  CLVIEW_FLOAT,
  CLVIEW_UNSIGNED_8,
  CLVIEW_UNSIGNED_16,
  CLVIEW_SIGNED_16,
  CLVIEW_SIGNED_32
};
constant int clview_data_types[] = {CLK_UNORM_INT8,     CLK_UNORM_INT16,  CLK_FLOAT,       CLK_UNSIGNED_INT8,
                                    CLK_UNSIGNED_INT16, CLK_SIGNED_INT16, CLK_SIGNED_INT32};
_Static_assert(CLK_NORMALIZED_COORDS_TRUE == 1 && CLK_ADDRESS_CLAMP_TO_EDGE == 2 && CLK_ADDRESS_CLAMP == 4 &&
                   CLK_ADDRESS_REPEAT == 6 && CLK_ADDRESS_MIRRORED_REPEAT == 8 && CLK_FILTER_LINEAR == 32,
               "");

#ifdef CLVIEW_TYPE
#define clview_type(image) CLVIEW_TYPE
#else
#define clview_type(image) image.type
#endif
#define CLVIEW_INLINE static inline __attribute__((always_inline, overloadable))
#define clview_convert __builtin_convertvector
#define clview_pixel(type, image, index) ((global type##4 *)image.pixels)[index]
// In two steps, each of which is one instruction. NaN becomes low.
#define clview_bounded(value, low, high)                               \
  ({                                                                   \
    const __typeof__(value) above = (value) > (low) ? (value) : (low); \
    above < (high) ? above : (high);                                   \
  })
#define clview_size(image) (int2)(image.width, image.height)
#define clview_differ(a, b) (as_ulong(a) != as_ulong(b))

// One product puts x + y * width in the upper half, and nothing carries into it for sides up to 65,536.
CLVIEW_INLINE ulong clview_index(ClviewImage image, int2 at) {
  return as_ulong(at) * ((1UL << 32) + (uint)image.width) >> 32;
}

CLVIEW_INLINE int4 clview_bits(ClviewImage image, ulong i) {
  const int type = clview_type(image);
  if (type == CLVIEW_FLOAT || type == CLVIEW_SIGNED_32) return clview_pixel(int, image, i);
  if (type == CLVIEW_UNORM_8 || type == CLVIEW_UNSIGNED_8) return clview_convert(clview_pixel(uchar, image, i), int4);
  return type == CLVIEW_SIGNED_16 ? clview_convert(clview_pixel(short, image, i), int4)
                                  : clview_convert(clview_pixel(ushort, image, i), int4);
}

CLVIEW_INLINE float4 clview_colour(ClviewImage image, ulong i) {
  if (clview_type(image) == CLVIEW_FLOAT) return clview_pixel(float, image, i);
  if (clview_type(image) == CLVIEW_UNORM_8)
    return clview_convert(clview_convert(clview_pixel(uchar, image, i), int4), float4) * (1 / 255.0f);
  return clview_convert(clview_convert(clview_pixel(ushort, image, i), int4), float4) * (1 / 65535.0f);
}

static __attribute__((noinline, const)) int2 clview_folded(int2 at, int2 size, int border) {
  return (int2)(clview_fold(at.x, size.x, border), clview_fold(at.y, size.y, border));
}

// The pixel that stands for this one. Clamping takes no branch.
CLVIEW_INLINE int2 clview_inside(ClviewImage image, int border, int2 at) {
  const int2 clamped = clview_bounded(at, 0, clview_size(image) - 1);
  const bool folds = clview_repeats(border) && clview_differ(clamped, at);
  return __builtin_expect(folds, 0) ? clview_folded(at, clview_size(image), border) : clamped;
}

CLVIEW_INLINE int2 clview_floor(float2 at) {
  at = clview_bounded(at, (float2)-1e9f, (float2)1e9f);
  const int2 whole = clview_convert(at, int2);
  return whole + (at < clview_convert(whole, float2));
}

// Coordinates are in pixels. Whole ones never blend.
CLVIEW_INLINE float4 clview_sample(ClviewImage image, int border, bool blends, int2 at) {
  const int2 inside = clview_inside(image, border, at);
  if (__builtin_expect(clview_is_constant(border) && clview_differ(inside, at), 0))
    return (float4)(0, 0, 0, clview_border_alpha(border));
  return clview_colour(image, clview_index(image, inside));
}

CLVIEW_INLINE float4 clview_blend(float2 t, float4 top_left, float4 top_right, float4 bottom_left,
                                  float4 bottom_right) {
  const float2 s = 1.0f - t;
  return s.x * s.y * top_left + t.x * s.y * top_right + s.x * t.y * bottom_left + t.x * t.y * bottom_right;
}

static __attribute__((noinline)) float4 clview_blend_at_the_edge(ClviewImage image, int border, float2 at) {
  const int2 p = clview_floor(at);
  const float2 t = at - clview_convert(p, float2);
  const int2 q = p - (t > 0.0f);
  return clview_blend(t, clview_sample(image, border, false, p), clview_sample(image, border, false, (int2)(q.x, p.y)),
                      clview_sample(image, border, false, (int2)(p.x, q.y)), clview_sample(image, border, false, q));
}

CLVIEW_INLINE float4 clview_sample(ClviewImage image, int border, bool blends, float2 at) {
  if (!blends && border != CLVIEW_BORDER_CLAMP) return clview_sample(image, border, false, clview_floor(at));
  if (blends) at -= 0.5f;
  const float2 clamped = clview_bounded(at, 0.0f, clview_convert(clview_size(image) - 1, float2));
  if (__builtin_expect(border != CLVIEW_BORDER_CLAMP && clview_differ(clamped, at), 0))
    return clview_blend_at_the_edge(image, border, at);
  const int2 p = clview_convert(clamped, int2);
  const ulong i = clview_index(image, p);
  const float4 first = clview_colour(image, i);
  const float2 t = clamped - clview_convert(p, float2);
  // Most reads are of a pixel's centre.
  if (!blends || __builtin_expect(as_ulong(t) == 0, 1)) return first;
  const ulong right = t.x > 0, down = t.y > 0 ? (uint)image.width : 0;
  return clview_blend(t, first, clview_colour(image, i + right), clview_colour(image, i + down),
                      clview_colour(image, i + down + right));
}

CLVIEW_INLINE int clview_border_of(int sampler) {
  const int mode = sampler & 14;
  return mode == CLK_ADDRESS_REPEAT            ? CLVIEW_BORDER_WRAP
         : mode == CLK_ADDRESS_MIRRORED_REPEAT ? CLVIEW_BORDER_MIRROR
         : mode == CLK_ADDRESS_CLAMP           ? CLVIEW_BORDER_TRANSPARENT
                                               : CLVIEW_BORDER_CLAMP;
}

CLVIEW_INLINE float2 clview_in_pixels(ClviewImage image, int sampler, float2 at) {
  return sampler & CLK_NORMALIZED_COORDS_TRUE ? at * clview_convert(clview_size(image), float2) : at;
}

CLVIEW_INLINE float4 clview_read_imagef(ClviewImage image, int sampler, int2 at) {
  return clview_sample(image, clview_border_of(sampler), false, at);
}

CLVIEW_INLINE float4 clview_read_imagef(ClviewImage image, int sampler, float2 at) {
  return clview_sample(image, clview_border_of(sampler), sampler & CLK_FILTER_LINEAR,
                       clview_in_pixels(image, sampler, at));
}

CLVIEW_INLINE int4 clview_read_imagei(ClviewImage image, int sampler, int2 at) {
  const int border = clview_border_of(sampler);
  const int2 inside = clview_inside(image, border, at);
  return clview_is_constant(border) && clview_differ(inside, at) ? 0 : clview_bits(image, clview_index(image, inside));
}

CLVIEW_INLINE int4 clview_read_imagei(ClviewImage image, int sampler, float2 at) {
  return clview_read_imagei(image, sampler, clview_floor(clview_in_pixels(image, sampler, at)));
}

CLVIEW_INLINE float4 clview_read_imagef(ClviewImage image, int2 at) { return clview_read_imagef(image, 0, at); }
CLVIEW_INLINE int4 clview_read_imagei(ClviewImage image, int2 at) { return clview_read_imagei(image, 0, at); }

CLVIEW_INLINE void clview_write_imagei(ClviewImage image, int2 at, int4 value) {
  const int type = clview_type(image);
  if (__builtin_expect(((uint)at.x >= (uint)image.width) | ((uint)at.y >= (uint)image.height), 0)) return;
  const uint i = at.y * image.width + at.x;
  if (type == CLVIEW_UNORM_8 || type == CLVIEW_UNSIGNED_8) {
    clview_pixel(uchar, image, i) = clview_convert(value, uchar4);
  } else if (type == CLVIEW_UNORM_16 || type == CLVIEW_UNSIGNED_16) {
    clview_pixel(ushort, image, i) = clview_convert(value, ushort4);
  } else if (type == CLVIEW_SIGNED_16) {
    clview_pixel(short, image, i) = clview_convert(clview_bounded(value, (int4)SHRT_MIN, (int4)SHRT_MAX), short4);
  } else {
    clview_pixel(int, image, i) = value;
  }
}

CLVIEW_INLINE void clview_write_imageui(ClviewImage image, int2 at, uint4 value) {
  const uint4 most = clview_type(image) == CLVIEW_UNSIGNED_8 ? 255 : 65535;
  clview_write_imagei(image, at, as_int4(value < most ? value : most));
}

CLVIEW_INLINE void clview_write_imagef(ClviewImage image, int2 at, float4 value) {
  const float full = clview_type(image) == CLVIEW_UNORM_8 ? 255 : 65535;
  // Adding 2^23 rounds it, and leaves that in the lowest bits.
  const float4 level = clview_bounded(value * full, (float4)0, (float4)full) + 0x1p23f;
  clview_write_imagei(image, at, as_int4(clview_type(image) == CLVIEW_FLOAT ? value : level));
}

#include "custom/quick_math.h"

#undef read_imagef
#undef read_imagei
#undef read_imageui
#undef write_imagef
#undef write_imagei
#undef write_imageui
#undef get_image_width
#undef get_image_height
#undef get_image_dim
#undef get_image_channel_order
#undef get_image_channel_data_type
#define read_imagef clview_read_imagef
#define read_imagei clview_read_imagei
#define read_imageui(...) as_uint4(clview_read_imagei(__VA_ARGS__))
#define write_imagef clview_write_imagef
#define write_imagei clview_write_imagei
#define write_imageui clview_write_imageui
#define get_image_width(image) ((image).width)
#define get_image_height(image) ((image).height)
#define get_image_dim(image) ((int2)((image).width, (image).height))
#define get_image_channel_order(image) CLK_RGBA
#define get_image_channel_data_type(image) clview_data_types[(image).type]
#define image2d_t ClviewImage
#define sampler_t int
#define read_only
#define write_only
#define __read_only
#define __write_only
