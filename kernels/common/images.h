// Pixel access for direct and tiled: image2d_t, with the border applied by the sampler.
// Coordinates are normalised, because only then do samplers mirror and wrap.

#define PASS_PARAMETERS                                                                                    \
  read_only image2d_t source, read_only image2d_t original, write_only image2d_t target, sampler_t border, \
      Arguments args
#define PASS source, original, target, border, args

// Each work item takes one block: a column of ROWS pixels.
#define FOR_EACH_BLOCK(x, y)                                               \
  for (int x = get_global_id(0), y = get_global_id(1) * ROWS, pending = 1; \
       pending && x < args.target.width && y < args.target.height; pending = 0)

INLINE Pixel from_float4(float4 v) { return make_pixel(v.x, v.y, v.z, v.w); }
INLINE float4 to_float4(Pixel p) { return (float4)(p.r, p.g, p.b, p.a); }

// The offsets are apart so that, in an unrolled loop, each coordinate costs one instruction.
INLINE float2 normalised(Surface surface, int x, int y, float dx, float dy) {
  return (float2)(mad(dx, surface.inverse_width, (x + 0.5f) * surface.inverse_width),
                  mad(dy, surface.inverse_height, (y + 0.5f) * surface.inverse_height));
}

INLINE Pixel read_near(PASS_PARAMETERS, int x, int y, int dx, int dy) {
  Pixel p = from_float4(read_imagef(source, border, normalised(args.source, x, y, dx, dy)));
  // Samplers have no opaque black.
  const bool outside = (uint)(x + dx) >= (uint)args.source.width || (uint)(y + dy) >= (uint)args.source.height;
  if (args.border == BORDER_BLACK && outside) p.a = 1.0f;
  return p;
}

INLINE Pixel read_original(PASS_PARAMETERS, int x, int y) {
  return from_float4(read_imagef(original, border, normalised(args.original, x, y, 0, 0)));
}

INLINE void write_pixel(PASS_PARAMETERS, int x, int y, Pixel p) { write_imagef(target, (int2)(x, y), to_float4(p)); }
