// Goes before a user's kernel that takes a sampler, whose reads through it then call clview_read. A sampler that counts
// in pixels cannot mirror, wrap or give opaque black, and a linear one is undefined at integer coordinates.
// The host defines CLVIEW_BORDER, which is in the order of BORDER_CLAMP and the rest, and CLVIEW_SMOOTH.
#define CLVIEW_READ static inline float4 __attribute__((overloadable))

CLVIEW_READ clview_read(read_only image2d_t image, sampler_t sampler, int2 at) {
  const int2 size = get_image_dim(image);
  if (at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y) return read_imagef(image, at);
  if (CLVIEW_BORDER == 0) return read_imagef(image, clamp(at, (int2)0, size - 1));
  if (CLVIEW_BORDER > 2) return (float4)(0, 0, 0, CLVIEW_BORDER == 3);
  const int2 period = CLVIEW_BORDER == 1 ? 2 * size : size;
  at = (at % period + period) % period;
  return read_imagef(image, select(period - 1 - at, at, at < size));
}

CLVIEW_READ clview_read(read_only image2d_t image, sampler_t sampler, float2 at) {
  const float2 size = convert_float2(get_image_dim(image));
  if (CLVIEW_BORDER == 0 || CLVIEW_BORDER == 4 || (all(at >= 0.5f) && all(at <= size - 0.5f)))
    return read_imagef(image, sampler, at);
  if (!CLVIEW_SMOOTH) return clview_read(image, sampler, convert_int2(floor(at)));
  const float2 corner = floor(at - 0.5f), t = at - 0.5f - corner;
  const int2 p = convert_int2(corner);
  return mix(mix(clview_read(image, sampler, p), clview_read(image, sampler, p + (int2)(1, 0)), t.x),
             mix(clview_read(image, sampler, p + (int2)(0, 1)), clview_read(image, sampler, p + 1), t.x), t.y);
}
