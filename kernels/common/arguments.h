// What the host tells a kernel. Both C++ and OpenCL C read this file, so the two layouts cannot drift apart.
#ifdef __OPENCL_VERSION__
typedef long Fixed;
typedef uint Steps;
#else
#pragma once

#include <cstdint>

namespace clview::kernel {
using Fixed = std::int64_t;
using Steps = std::uint32_t;
#endif
// NOLINTBEGIN(modernize-use-using,performance-enum-size): this is also C

enum { DEPTH_U8, DEPTH_U16, DEPTH_F32 };

// Per-pixel steps. Steps holds a list of them, four bits each, with the first in the lowest bits.
enum {
  STEP_PREMULTIPLY = 1,
  STEP_UNPREMULTIPLY,
  STEP_DECODE,
  STEP_ENCODE,
  STEP_GRAY,
  STEP_CLAMP,
  STEP_ROUND_8,
  STEP_ROUND_16,
  // The layers of compute/routines/layers.cpp.
  STEP_KEEP_DIM,
  STEP_KEEP_BRIGHT,
  STEP_MARK_BRIGHT,
  STEP_MARK_NON_FINITE
};
// Running sums and spectra spread a rounding error in proportion to the brightest sample. Past this it would show in
// the shadows beside a sun.
enum { BRIGHTEST_DIM = 64 };
// How a layer's sum joins the original, which holds the layers before it.
enum { LAYER_WHERE_MARKED = 1, LAYER_ADDED, LAYER_SPOILS };
enum { STEP_BITS = 4, MOST_STEPS = 8 };

typedef struct {
  int width, height, channels, depth;
  float inverse_width, inverse_height;
  Steps steps;  // done to each pixel as it is read from an input, or before it is written to the target
} Surface;

// How a weighted sum becomes a pixel: see apply_epilogue in pixel.h.
typedef struct {
  float gain, original_gain, bias;
  int filters_alpha;   // if not, alpha is the original's, or full
  int reads_original;  // at the target's position plus (original_x, original_y)
  int original_x, original_y;
  int clamps;
  // For floats whose alpha is filtered: straight colour stays within these, and a negative alpha counts only below the
  // third.
  int bounds_colour;
  float least_colour, greatest_colour, real_negative_alpha;
  int ties_are_common;  // many sums lie halfway between two levels, so their last digits must not choose
  int layer;            // if it is not 0, it replaces all the rest
  float least_mark, spoilt;
} Epilogue;

// The part that every kernel takes.
typedef struct {
  Surface source, original, target;
  Epilogue epilogue;
  int border;
  int colours;  // that are filtered: 1 or 3
  int tile_width, tile_height;
  // A long pass is several launches. Under direct and tiled each starts at a work group, and under strips at a tile.
  int first_group_x, first_group_y;
  int first_row, end_row, first_tile, end_tile;
  int scratch_floats;  // strips: each worker's own memory
} Arguments;

// The rest are the routines' own arguments and tables.

// The source pixels that make target pixel (0, 0).
typedef struct {
  int left, top, width, height;
} Footprint;

// One weight of a footprint, counted from its top left.
typedef struct {
  int x, y;
  float weight;
} Tap;

// Weights that stand one below the other, none of them zero. strips/convolve.cl sums SHARED_ROWS target rows at once.
enum { LONGEST_TAP_COLUMN = 8, SHARED_ROWS = 4 };
typedef struct {
  int x, y, length;
  float weights[LONGEST_TAP_COLUMN];
} TapColumn;

typedef struct {
  Footprint footprint;
  int taps;
  int row_taps;        // strips/convolve.cl
  int transform_size;  // strips/fft.cl
} TapList;

// Columns of weights are padded with zeros to a multiple of this.
enum { WEIGHT_PADDING = 16 };

typedef struct {
  Footprint footprint;
  int sums_in_parts, patch_pitch;
} Dense;

typedef struct {
  Footprint footprint;
  int half_tile;
} Separable;

// strips/flat_blur.cl takes so many rows at once, and at most so many samples of each. Past that length,
// strips/convolve.cl is as quick.
enum { BLUR_ROWS = 4, BLUR_SPAN = 48, LONGEST_FLAT_BLUR = 33 };

// Of the copies in strips/flat.cl, in samples.
enum { FLAT_PITCH = 512 };

// tiled/matrix.cl.
typedef struct {
  Footprint footprint;
  float scale;
} Banded;

// tiled/fft.cl: one of its five launches, for a batch of tiles.
enum { WEIGHT_ROWS, WEIGHT_COLUMNS, FORWARD_ROWS, FILTER_COLUMNS, INVERSE_ROWS };
typedef struct {
  Footprint footprint;
  int stage, first_tile, end_tile;
} Fourier;

enum { LONGEST_FIXED_BLUR = 33, FIXED_BLUR_SPAN_BYTES = 256 };

// One cosine of a blur's weights, as complex factors: see sliding_cosine.h.
typedef struct {
  float twiddle[2], entering[2], leaving[2];
} Cosine;

enum { COSINE_COUNT = 5 };

// A blur along one axis.
typedef struct {
  Footprint footprint;
  int along_rows;
  float level;  // the part of the weights that is constant
  Cosine cosine[COSINE_COUNT];
} Sliding;

typedef struct {
  int left, top, scale;
} Scaling;

// One source coordinate as a function of the target's x and y, with 32 fraction bits.
typedef struct {
  Fixed origin, per_x, per_y;
} Axis;

typedef struct {
  Axis u, v;
  int side;  // how many neighbours are blended along each axis: 1, 2 or 4
  int sampler_blends, source_is_opaque, patch_pitch;
} Resampling;

// What R, G, B and alpha add to each of R, G and B, and alpha's own weight.
typedef struct {
  float colour[3][4];
  float alpha;
} MixedTap;

typedef struct {
  Footprint footprint;
  float bias[3];  // times the pixel's final alpha
} ChannelMix;

enum { CURVE_OCTAVES = 40, CURVE_STEP_BITS = 8, CURVE_ENTRIES = (CURVE_OCTAVES << CURVE_STEP_BITS) + 1 };

enum { HISTOGRAM_BINS = 256 };

// Of a picture's finite, visible colours. All start as zeros. The ends are in the order of order.h, as unsigned
// numbers.
enum { EXTENT_SUMS = 29 };
typedef struct {
  unsigned int inverted_least, greatest, count;
  float sums[EXTENT_SUMS];  // several, so that each loses less to rounding, and fewer groups wait for it
} Extent;

// The values that become 0 and 1, in units of which `full` make full scale.
typedef struct {
  float black, white;
  int finds_black, finds_white;  // in an Extent
  float full;
  int whole;  // samples are whole units
  float exponent;
} Stretch;

// median, erode and dilate.
typedef struct {
  Footprint footprint;
  int bits;  // 8 or 16 if the samples are levels of that depth, else 32
  int greatest, along_rows;
  int steps;  // of a staircase of rectangles
} Ranking;

// The source pixels that make one target pixel along an axis, and where their weights start.
typedef struct {
  int first, count, weights;
} Reach;

typedef struct {
  int along_rows;     // direct/resize.cl
  int columns, rows;  // the most of the source that a tile needs at a time
} Resizing;

// NOLINTEND(modernize-use-using,performance-enum-size)
#ifndef __OPENCL_VERSION__
}  // namespace clview::kernel
#endif
