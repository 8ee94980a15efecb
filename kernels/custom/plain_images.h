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
#define clview_pixel(type, image, at) ((global type##4 *)image.pixels)[(uint)(at.y * image.width + at.x)]
#define clview_bounded(value, low, high) ((value) > (low) ? ((value) < (high) ? (value) : (high)) : (low))

CLVIEW_INLINE int4 clview_whole_pixel(ClviewImage image, int2 at) {
  const int type = clview_type(image);
  if (type == CLVIEW_UNORM_8 || type == CLVIEW_UNSIGNED_8) return clview_convert(clview_pixel(uchar, image, at), int4);
  if (type == CLVIEW_UNORM_16 || type == CLVIEW_UNSIGNED_16)
    return clview_convert(clview_pixel(ushort, image, at), int4);
  return type == CLVIEW_SIGNED_16 ? clview_convert(clview_pixel(short, image, at), int4) : clview_pixel(int, image, at);
}

static __attribute__((noinline)) int4 clview_beyond_the_edge(ClviewImage image, int sampler, int2 at) {
  const int mode = sampler & 14;
  const int border = mode == CLK_ADDRESS_REPEAT            ? CLVIEW_BORDER_WRAP
                     : mode == CLK_ADDRESS_MIRRORED_REPEAT ? CLVIEW_BORDER_MIRROR
                                                           : CLVIEW_BORDER_CLAMP;
  const int2 inside = (int2)(clview_fold(at.x, image.width, border), clview_fold(at.y, image.height, border));
  return mode == CLK_ADDRESS_CLAMP ? (int4)0 : clview_whole_pixel(image, inside);
}

#define clview_is_inside(image, at) \
  __builtin_expect(((uint)at.x < (uint)image.width) & ((uint)at.y < (uint)image.height), 1)

CLVIEW_INLINE int4 clview_read_imagei(ClviewImage image, int sampler, int2 at) {
  return clview_is_inside(image, at) ? clview_whole_pixel(image, at) : clview_beyond_the_edge(image, sampler, at);
}

CLVIEW_INLINE float4 clview_read_imagef(ClviewImage image, int sampler, int2 at) {
  const int4 bits = clview_read_imagei(image, sampler, at);
  if (clview_type(image) == CLVIEW_FLOAT) return as_float4(bits);
  return clview_convert(bits, float4) * (1 / (clview_type(image) == CLVIEW_UNORM_8 ? 255.0f : 65535.0f));
}

CLVIEW_INLINE float2 clview_in_pixels(ClviewImage image, int sampler, float2 at) {
  return sampler & CLK_NORMALIZED_COORDS_TRUE ? at * (float2)(image.width, image.height) : at;
}

CLVIEW_INLINE int2 clview_floor(float2 at) {
  at = clview_bounded(at, (float2)-1e9f, (float2)1e9f);
  const int2 whole = clview_convert(at, int2);
  return whole + (at < clview_convert(whole, float2));
}

CLVIEW_INLINE int4 clview_read_imagei(ClviewImage image, int sampler, float2 at) {
  return clview_read_imagei(image, sampler, clview_floor(clview_in_pixels(image, sampler, at)));
}

static __attribute__((noinline)) float4 clview_blend(ClviewImage image, int sampler, float2 at) {
  const int2 p = clview_floor(at);
  const float2 t = at - clview_convert(p, float2), s = 1.0f - t;
  float4 sum = s.x * s.y * clview_read_imagef(image, sampler, p);
  sum += t.x * s.y * clview_read_imagef(image, sampler, p + (int2)(1, 0));
  sum += s.x * t.y * clview_read_imagef(image, sampler, p + (int2)(0, 1));
  sum += t.x * t.y * clview_read_imagef(image, sampler, p + 1);
  return sum;
}

CLVIEW_INLINE float4 clview_read_imagef(ClviewImage image, int sampler, float2 at) {
  at = clview_in_pixels(image, sampler, at);
  if (!(sampler & CLK_FILTER_LINEAR)) return clview_read_imagef(image, sampler, clview_floor(at));
  // Most reads are of a pixel's centre.
  const float x = at.x - 0.5f, y = at.y - 0.5f, whole_x = x + 0x1.8p23f, whole_y = y + 0x1.8p23f;
  if (!__builtin_expect((whole_x - 0x1.8p23f == x) & (whole_y - 0x1.8p23f == y), 1))
    return clview_blend(image, sampler, (float2)(x, y));
  return clview_read_imagef(image, sampler,
                            (int2)(as_int(whole_x) - as_int(0x1.8p23f), as_int(whole_y) - as_int(0x1.8p23f)));
}

CLVIEW_INLINE float4 clview_read_imagef(ClviewImage image, int2 at) { return clview_read_imagef(image, 0, at); }
CLVIEW_INLINE int4 clview_read_imagei(ClviewImage image, int2 at) { return clview_read_imagei(image, 0, at); }

CLVIEW_INLINE void clview_write_imagei(ClviewImage image, int2 at, int4 value) {
  const int type = clview_type(image);
  if (!clview_is_inside(image, at)) return;
  if (type == CLVIEW_UNORM_8 || type == CLVIEW_UNSIGNED_8) {
    clview_pixel(uchar, image, at) = clview_convert(value, uchar4);
  } else if (type == CLVIEW_UNORM_16 || type == CLVIEW_UNSIGNED_16) {
    clview_pixel(ushort, image, at) = clview_convert(value, ushort4);
  } else if (type == CLVIEW_SIGNED_16) {
    clview_pixel(short, image, at) = clview_convert(clview_bounded(value, (int4)SHRT_MIN, (int4)SHRT_MAX), short4);
  } else {
    clview_pixel(int, image, at) = value;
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

#undef read_imagef
#undef read_imagei
#undef read_imageui
#undef write_imagef
#undef write_imagei
#undef write_imageui
#undef get_image_width
#undef get_image_height
#undef get_image_dim
#define read_imagef clview_read_imagef
#define read_imagei clview_read_imagei
#define read_imageui(...) as_uint4(clview_read_imagei(__VA_ARGS__))
#define write_imagef clview_write_imagef
#define write_imagei clview_write_imagei
#define write_imageui clview_write_imageui
#define get_image_width(image) ((image).width)
#define get_image_height(image) ((image).height)
#define get_image_dim(image) ((int2)((image).width, (image).height))
#define image2d_t ClviewImage
#define sampler_t int
#define read_only
#define write_only
#define __read_only
#define __write_only
