// What the host tells a kernel. Both C++ and OpenCL C read this file, so the two layouts cannot drift apart.
#ifdef __OPENCL_VERSION__
typedef long Fixed;
#else
#pragma once
#include <cstddef>
#include <cstdint>
namespace clview::kernel {
using Fixed = std::int64_t;
#endif
// NOLINTBEGIN(modernize-use-using,performance-enum-size): this is also C

enum { DEPTH_U8, DEPTH_U16, DEPTH_F32 };
enum { BORDER_CLAMP, BORDER_MIRROR, BORDER_WRAP, BORDER_BLACK, BORDER_TRANSPARENT };
enum { SAMPLE_NEAREST, SAMPLE_LINEAR, SAMPLE_CUBIC, SAMPLE_HARDWARE_LINEAR };
enum { CURVE_NONE, CURVE_DECODE, CURVE_ENCODE };

// Weight columns are padded with zeros to a multiple of this.
enum { WEIGHT_PADDING = 16 };

// What strips/fixed_blur.cl takes.
enum { LONGEST_FIXED_BLUR = 33, NARROWEST_FIXED_BLUR = 64 };

typedef struct {
  int width, height, depth;
  float inverse_width, inverse_height;
} Surface;

// One weight of a window, counted from its top left.
typedef struct {
  int x, y;
  float weight;
  float weight_above;  // window.cl: the weight of the cell above, which the next row gives to this pixel
} Tap;

// One cosine of a blur's weights, as complex factors: see waves.h.
typedef struct {
  float turn[2], entering[2], leaving[2];
} Wave;

enum { WAVE_COUNT = 5 };

typedef struct {
  float level;
  Wave wave[WAVE_COUNT];
} Waves;

// One source coordinate as a function of the target's x and y, with 32 fraction bits.
typedef struct {
  Fixed origin, per_x, per_y;
} Axis;

// How a weighted sum becomes a stored pixel: see finish() in pixel.h.
typedef struct {
  float gain, original_gain, bias;
  int filters_alpha;   // if not, alpha is the original's, or full
  int reads_original;  // at the target's position plus (original_x, original_y)
  int original_x, original_y;
  int clamps;
  int unpremultiplies;
} Finish;

typedef struct {
  Axis u, v;
  Surface source, original, target;
  Finish finish;
  int border;
  int sampling, source_is_opaque;

  // The window of target pixel (0, 0) has its top left at this source pixel.
  int left, top, window_width, window_height;
  int row_taps, taps;
  int sums_in_parts;   // dense
  int half_tile;       // separable
  int along_rows;      // running sums and waves
  int scale;           // reduce and enlarge
  int transform_size;  // fft

  // convert
  int from_premultiplied, curve, grays, to_premultiplied;

  // How the work is cut up.
  int tile_width, tile_height, scratch_floats, patch_pitch;
  int first_row, end_row;  // strips: the part of the target that this launch fills
} Arguments;

// NOLINTEND(modernize-use-using,performance-enum-size)
#ifndef __OPENCL_VERSION__
// Some drivers leave padding at the end out of the size that they expect.
static_assert(sizeof(Arguments) == offsetof(Arguments, end_row) + sizeof(int));
}  // namespace clview::kernel
#endif
