// Goes before a user's kernel that takes a sampler, for the borders that no sampler with pixel coordinates has.
// Reads that touch the outside of the image are done here instead. The host sets the CLVIEW_ flags.
#define CLVIEW_READ static inline float4 __attribute__((overloadable))

CLVIEW_READ clview_read(read_only image2d_t image, int2 at) { return read_imagef(image, at); }

CLVIEW_READ clview_read(read_only image2d_t image, sampler_t sampler, int2 at) {
  const int2 size = get_image_dim(image);
#if CLVIEW_BLACK
  return any(at < 0) || any(at >= size) ? (float4)(0, 0, 0, 1) : read_imagef(image, at);
#else
  const int2 period = CLVIEW_MIRROR ? 2 * size : size;
  at = (at % period + period) % period;
  return read_imagef(image, select(period - 1 - at, at, at < size));
#endif
}

CLVIEW_READ clview_read(read_only image2d_t image, sampler_t sampler, float2 at) {
  const float2 size = convert_float2(get_image_dim(image));
  if (all(at >= 0.5f) && all(at <= size - 0.5f)) return read_imagef(image, sampler, at);
  if (!CLVIEW_SMOOTH) return clview_read(image, sampler, convert_int2(floor(at)));
  const float2 corner = floor(at - 0.5f), t = at - 0.5f - corner;
  const int2 p = convert_int2(corner);
  return mix(mix(clview_read(image, sampler, p), clview_read(image, sampler, p + (int2)(1, 0)), t.x),
             mix(clview_read(image, sampler, p + (int2)(0, 1)), clview_read(image, sampler, p + 1), t.x), t.y);
}

#undef read_imagef
#define read_imagef clview_read
