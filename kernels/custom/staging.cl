// Between the chain's RGBA images and the layouts that users' kernels take. Each item moves one pixel.
#include "common/border.h"

// As Staging::move fills it.
typedef struct {
  int width, height;  // with the padding
  int sample_bytes;
  int is_signed;
  int is_float;
  int channels;
  int bgra;
  int pad;
  int border;
  int plane;  // that one channel holds: 0 to 2, or -1 for the brightness
  int keeps_alpha;
  float full_scale;
} Staged;

#define HERE (int2)(get_global_id(0), get_global_id(1))
#define LEAVE_IF_OUTSIDE(staged) \
  if (HERE.x >= staged.width || HERE.y >= staged.height) return

static float4 staged_pixel(read_only image2d_t source, Staged staged) {
  const int2 size = get_image_dim(source), at = HERE - staged.pad;
  const int2 inside = (int2)(clview_fold(at.x, size.x, staged.border), clview_fold(at.y, size.y, staged.border));
  float4 p = read_imagef(source, inside);
  if (clview_is_constant(staged.border) && any(inside != at)) p = (float4)(0, 0, 0, clview_border_alpha(staged.border));
  if (staged.channels < 3) {
    const float luma = p.y + CLVIEW_LUMA_RED * (p.x - p.y) + CLVIEW_LUMA_BLUE * (p.z - p.y);
    p.xyz = staged.plane == 0 ? p.x : staged.plane == 1 ? p.y : staged.plane == 2 ? p.z : luma;
  }
  if (staged.channels == 2) p.y = p.w;
  return (staged.bgra ? p.zyxw : p) * staged.full_scale;
}

static int4 levels(float4 p, Staged staged) { return convert_int4_sat_rte(clamp(p, 0.0f, staged.full_scale)); }
static size_t first_sample(Staged staged) { return ((size_t)HERE.y * staged.width + HERE.x) * staged.channels; }

kernel void to_float_image(read_only image2d_t source, write_only image2d_t target, Staged staged) {
  LEAVE_IF_OUTSIDE(staged);
  write_imagef(target, HERE, staged_pixel(source, staged));
}

kernel void to_unsigned_image(read_only image2d_t source, write_only image2d_t target, Staged staged) {
  LEAVE_IF_OUTSIDE(staged);
  write_imageui(target, HERE, as_uint4(levels(staged_pixel(source, staged), staged)));
}

kernel void to_signed_image(read_only image2d_t source, write_only image2d_t target, Staged staged) {
  LEAVE_IF_OUTSIDE(staged);
  write_imagei(target, HERE, levels(staged_pixel(source, staged), staged));
}

kernel void to_buffer(read_only image2d_t source, global uchar* target, Staged staged) {
  LEAVE_IF_OUTSIDE(staged);
  const float4 p = staged_pixel(source, staged);
  const int4 bits = staged.is_float ? as_int4(p) : levels(p, staged);
  const int samples[4] = {bits.x, bits.y, bits.z, bits.w};
  for (int c = 0; c < staged.channels; ++c) {
    const size_t i = first_sample(staged) + c;
    if (staged.sample_bytes == 1) target[i] = samples[c];
    if (staged.sample_bytes == 2) ((global ushort*)target)[i] = samples[c];
    if (staged.sample_bytes == 4) ((global int*)target)[i] = samples[c];
  }
}

// A result of one channel comes as three pictures, which may be the same one. Without an alpha it gets the source's.
static void finish(float4 p, float green, float blue, read_only image2d_t source, write_only image2d_t target,
                   Staged staged) {
  if (staged.channels == 1) p.yz = (float2)(green, blue);
  if (staged.channels == 2) p = p.xxxy;
  p = (staged.bgra && staged.channels > 2 ? p.zyxw : p) / staged.full_scale;
  if (staged.keeps_alpha) {
    const uint2 size = (uint2)(staged.width, staged.height);
    p.w = read_imagef(source, as_int2(as_uint2(HERE) * as_uint2(get_image_dim(source)) / size)).w;
  }
  write_imagef(target, HERE, p);
}

#define FROM_IMAGE(name, read)                                                                                         \
  kernel void name(read_only image2d_t red, read_only image2d_t green, read_only image2d_t blue,                       \
                   read_only image2d_t source, write_only image2d_t target, Staged staged) {                           \
    LEAVE_IF_OUTSIDE(staged);                                                                                          \
    const bool planes = staged.channels == 1;                                                                          \
    finish(convert_float4(read(red, HERE)), planes ? read(green, HERE).x : 0, planes ? read(blue, HERE).x : 0, source, \
           target, staged);                                                                                            \
  }

FROM_IMAGE(from_float_image, read_imagef)
FROM_IMAGE(from_unsigned_image, read_imageui)
FROM_IMAGE(from_signed_image, read_imagei)

// A char is a byte of the picture, whatever its sign.
static float sample_at(global const uchar* samples, int channel, Staged staged) {
  const size_t i = first_sample(staged) + min(channel, staged.channels - 1);
  if (staged.is_float) return ((global const float*)samples)[i];
  if (staged.sample_bytes == 1) return samples[i];
  if (staged.sample_bytes == 2)
    return staged.is_signed ? (float)((global const short*)samples)[i] : (float)((global const ushort*)samples)[i];
  return staged.is_signed ? (float)((global const int*)samples)[i] : (float)((global const uint*)samples)[i];
}

kernel void from_buffer(global const uchar* red, global const uchar* green, global const uchar* blue,
                        read_only image2d_t source, write_only image2d_t target, Staged staged) {
  LEAVE_IF_OUTSIDE(staged);
  const float4 p = (float4)(sample_at(red, 0, staged), sample_at(red, 1, staged), sample_at(red, 2, staged),
                            sample_at(red, 3, staged));
  finish(p, sample_at(green, 0, staged), sample_at(blue, 0, staged), source, target, staged);
}
