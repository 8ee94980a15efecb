// Pixel access for direct and tiled, where a work item takes a pixel or a column of them.
//
// Surfaces are images, and a sampler applies the border. The host defines these where that is not enough:
//   SOFT_BORDER  no sampler has the border, or an input is only part of its image
//   BUFFERS      the picture is past the device's largest image, so surfaces are buffers
// It also defines STEPS_OF(surface), the per-pixel steps. Where it knows them they are a literal, since a compiler that
// learns them later has already declined to unroll the loops around them.
#include "common/steps.h"

#if BUFFERS
#define INPUT global const uchar*
#define OUTPUT global uchar*
#define SAMPLER global float*
#else
#define INPUT read_only image2d_t
#define OUTPUT write_only image2d_t
#define SAMPLER sampler_t
#endif

// A kernel that makes something other than pixels gives the type of its target.
#ifndef TARGET
#define TARGET OUTPUT
#define WRITES_PIXELS 1
#endif

#define PASS_PARAMETERS INPUT source, INPUT original, TARGET target, SAMPLER sampler, Arguments args
#define PASS source, original, target, sampler, args

// A specialised build sets some arguments to constants here, and the compiler drops what they rule out.
#ifndef KNOWN_ARGUMENTS
#define KNOWN_ARGUMENTS
#endif

// Positions in the whole pass, of which a launch may be a part.
#define GROUP_X (args.first_group_x + (int)get_group_id(0))
#define GROUP_Y (args.first_group_y + (int)get_group_id(1))
#define ITEM_X (GROUP_X * (int)get_local_size(0) + (int)get_local_id(0))
#define ITEM_Y (GROUP_Y * (int)get_local_size(1) + (int)get_local_id(1))

// Each work item takes one block: a column of ROWS pixels.
#define FOR_EACH_BLOCK(x, y)                                                                                       \
  for (int x = ITEM_X, y = ITEM_Y * ROWS, pending = 1; pending && x < args.target.width && y < args.target.height; \
       pending = 0)

// Moves a block's pixels up by one, and returns the one that leaves. A loop that goes through a block this way keeps it
// in registers even where the compiler declines to unroll, as Intel's does. Where it unrolls, the moves vanish.
INLINE Pixel shift(Pixel block[ROWS], Pixel entering) {
  const Pixel leaving = block[0];
  UNROLL for (int j = 0; j + 1 < ROWS; ++j) block[j] = block[j + 1];
  block[ROWS - 1] = entering;
  return leaving;
}

INLINE Pixel from_float4(float4 v) { return make_pixel(v.x, v.y, v.z, v.w); }
INLINE float4 to_float4(Pixel p) { return (float4)(p.r, p.g, p.b, p.a); }

#if BUFFERS
INLINE float4 load_texel(INPUT pixels, Surface surface, int x, int y) {
  const size_t first = ((size_t)y * surface.width + x) * surface.channels;
  float samples[4] = {0.0f, 0.0f, 0.0f, 1.0f};
  UNROLL for (int c = 0; c < 4; ++c) {
    if (c >= surface.channels) continue;
    samples[c] = surface.depth == DEPTH_U8    ? pixels[first + c] * (1.0f / 255)
                 : surface.depth == DEPTH_U16 ? ((global const ushort*)pixels)[first + c] * (1.0f / 65535)
                                              : ((global const float*)pixels)[first + c];
  }
  return (float4)(samples[0], samples[1], samples[2], samples[3]);
}

INLINE void store_texel(OUTPUT pixels, Surface surface, int x, int y, float4 texel) {
  const size_t first = ((size_t)y * surface.width + x) * surface.channels;
  const float samples[4] = {texel.x, texel.y, texel.z, texel.w};
  UNROLL for (int c = 0; c < 4; ++c) {
    if (c >= surface.channels) continue;
    if (surface.depth == DEPTH_U8) pixels[first + c] = convert_uchar_sat_rte(samples[c] * 255);
    if (surface.depth == DEPTH_U16) ((global ushort*)pixels)[first + c] = convert_ushort_sat_rte(samples[c] * 65535);
    if (surface.depth == DEPTH_F32) ((global float*)pixels)[first + c] = samples[c];
  }
}
#else
#define load_texel(image, surface, x, y) read_imagef(image, (int2)(x, y))
#define store_texel(image, surface, x, y, texel) write_imagef(image, (int2)(x, y), texel)
#endif

// Grey is a texel's first channel, and its alpha the second.
INLINE Pixel from_texel(float4 v, int channels) {
  return channels < 3 ? make_pixel(v.x, v.x, v.x, channels == 2 ? v.y : 1.0f) : from_float4(v);
}

INLINE bool is_outside(Surface surface, int x, int y) {
  return (uint)x >= (uint)surface.width || (uint)y >= (uint)surface.height;
}

// The offsets are apart so that, in an unrolled loop, each coordinate costs one instruction.
INLINE Pixel read_surface(INPUT pixels, SAMPLER sampler, Surface surface, int border, int x, int y, int dx, int dy) {
#if SOFT_BORDER || BUFFERS
  Pixel p = from_texel(load_texel(pixels, surface, clview_fold(x + dx, surface.width, border),
                                  clview_fold(y + dy, surface.height, border)),
                       surface.channels);
  if (is_outside(surface, x + dx, y + dy) && clview_is_constant(border)) p = NO_PIXEL;
#else
  // Coordinates are normalised, because only then do samplers mirror and wrap.
  const float2 at = (float2)(mad(dx, surface.inverse_width, (x + 0.5f) * surface.inverse_width),
                             mad(dy, surface.inverse_height, (y + 0.5f) * surface.inverse_height));
  Pixel p = from_texel(read_imagef(pixels, sampler, at), surface.channels);
#endif
  return p;
}

#define APPLY_STEPS(surface, gray, p) \
  if (STEPS_OF(surface) != 0) apply_steps(STEPS_OF(surface), gray, &p)

INLINE Pixel read_near(PASS_PARAMETERS, int x, int y, int dx, int dy) {
  Pixel p = read_surface(source, sampler, args.source, args.border, x, y, dx, dy);
  APPLY_STEPS(source, args.source.channels < 3, p);
  // A sampler's border is all zeros, which is right only for transparent, and only if alpha is stored.
  const bool lacks_alpha =
      args.border == CLVIEW_BORDER_BLACK || (args.border == CLVIEW_BORDER_TRANSPARENT && args.source.channels == 1);
  if (lacks_alpha && is_outside(args.source, x + dx, y + dy)) p.a = clview_border_alpha(args.border);
  return p;
}

INLINE Pixel read_original(PASS_PARAMETERS, int x, int y) {
  Pixel p = read_surface(original, sampler, args.original, CLVIEW_BORDER_CLAMP, x + args.epilogue.original_x,
                         y + args.epilogue.original_y, 0, 0);
  APPLY_STEPS(original, args.original.channels < 3, p);
  return p;
}

#if WRITES_PIXELS
INLINE void write_sum(PASS_PARAMETERS, int x, int y, Pixel sum) {
  Pixel p = apply_epilogue(&args.epilogue, sum, args.epilogue.reads_original ? read_original(PASS, x, y) : BLACK_PIXEL);
  // Saying so lets a specialised build drop the sums of the other two colours.
  if (args.colours == 1) p.g = p.b = p.r;
  APPLY_STEPS(target, args.colours == 1, p);
  if (args.target.channels == 2) p.g = p.a;
  float4 texel = to_float4(p);
  if (args.epilogue.ties_are_common && args.target.depth != DEPTH_F32) {
    const float full = full_scale(args.target.depth), first = first_rounder(&args.epilogue, args.target.depth);
    texel = (mad(texel, full, first) + (1.5f * ROUNDER - first) - 1.5f * ROUNDER) * (1 / full);
  }
  store_texel(target, args.target, x, y, texel);
}

// It uses the sums up.
INLINE void write_column(PASS_PARAMETERS, int x, int y, Pixel sums[ROWS]) {
  UNROLL for (int j = 0; j < ROWS; ++j) {
    const Pixel sum = shift(sums, NO_PIXEL);
    if (y + j < args.target.height) write_sum(PASS, x, y + j, sum);
  }
}
#endif

#define CLEAR(sums) UNROLL for (int j = 0; j < ROWS; ++j) sums[j] = NO_PIXEL;
