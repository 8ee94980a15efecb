// Goes before a user's kernel that takes a sampler, whose reads through it then call clview_read. A sampler that counts
// in pixels cannot mirror, wrap or give opaque black, and a linear one is undefined at integer coordinates.
// The host defines CLVIEW_BORDER and CLVIEW_SMOOTH.
#include "common/border.h"

#ifdef sampler_t
// Plain images have every border.
#define clview_read(image, sampler, ...) clview_sample(image, CLVIEW_BORDER, CLVIEW_SMOOTH, __VA_ARGS__)
#else
#define CLVIEW_READ static inline float4 __attribute__((overloadable, always_inline))

CLVIEW_READ clview_read(read_only image2d_t image, sampler_t sampler, int2 at) {
  const int2 size = get_image_dim(image);
  const int2 inside = (int2)(clview_fold(at.x, size.x, CLVIEW_BORDER), clview_fold(at.y, size.y, CLVIEW_BORDER));
  if (clview_is_constant(CLVIEW_BORDER) && (inside.x != at.x || inside.y != at.y))
    return (float4)(0, 0, 0, clview_border_alpha(CLVIEW_BORDER));
  return read_imagef(image, inside);
}

CLVIEW_READ clview_read(read_only image2d_t image, sampler_t sampler, float2 at) {
  const float2 size = convert_float2(get_image_dim(image));
  const bool sampler_has_border = CLVIEW_BORDER == CLVIEW_BORDER_CLAMP || CLVIEW_BORDER == CLVIEW_BORDER_TRANSPARENT;
  if (sampler_has_border || (all(at >= 0.5f) && all(at <= size - 0.5f))) return read_imagef(image, sampler, at);
  if (!CLVIEW_SMOOTH) return clview_read(image, sampler, convert_int2(floor(at)));
  const float2 corner = floor(at - 0.5f), t = at - 0.5f - corner;
  const int2 p = convert_int2(corner);
  return mix(mix(clview_read(image, sampler, p), clview_read(image, sampler, p + (int2)(1, 0)), t.x),
             mix(clview_read(image, sampler, p + (int2)(0, 1)), clview_read(image, sampler, p + 1), t.x), t.y);
}
#endif
