// What every built-in kernel includes.
#include "pixel.h"
#if STRIPS
#include "buffers.h"
#include "workers.h"
#define ENTRY __attribute__((reqd_work_group_size(1, 1, 1))) kernel void
#else
#include "images.h"
#define ENTRY kernel void
#endif

// A specialised build sets some arguments to constants here, and the compiler drops what they rule out.
#ifndef KNOWN_ARGUMENTS
#define KNOWN_ARGUMENTS
#endif

INLINE void write_sum(PASS_PARAMETERS, int x, int y, Pixel sum) {
  Pixel before = make_pixel(0.0f, 0.0f, 0.0f, 1.0f);
  if (args.finish.reads_original) before = read_original(PASS, x + args.finish.original_x, y + args.finish.original_y);
  write_pixel(PASS, x, y, finish(&args.finish, sum, before));
}

#define CLEAR(sums) UNROLL for (int j = 0; j < ROWS; ++j) sums[j] = NO_PIXEL;

INLINE void write_column(PASS_PARAMETERS, int x, int y, const Pixel sums[ROWS]) {
  UNROLL for (int j = 0; j < ROWS; ++j) {
    if (y + j < args.target.height) write_sum(PASS, x, y + j, sums[j]);
  }
}

// The commonest case by far: opaque 8-bit pixels in and out, and nothing to finish but gain, bias and clamping.
INLINE bool is_plain(Arguments args) {
  return args.source.depth == DEPTH_U8 && args.target.depth == DEPTH_U8 && !args.finish.filters_alpha &&
         !args.finish.reads_original;
}

INLINE Arguments as_plain(Arguments args) {
  args.source.depth = args.target.depth = DEPTH_U8;
  args.finish.filters_alpha = args.finish.reads_original = args.finish.unpremultiplies = 0;
  args.finish.original_gain = 0.0f;
  return args;
}

// Defines the kernel `run` around a body. Strips are never specialised at run time, since a CPU compiles slowly;
// they carry a second copy of the body for the plain case instead.
#if STRIPS
#define KERNEL(body)                                          \
  ENTRY run(PASS_PARAMETERS, global const float* constants) { \
    if (is_plain(args)) {                                     \
      args = as_plain(args);                                  \
      body(PASS, constants);                                  \
    } else {                                                  \
      body(PASS, constants);                                  \
    }                                                         \
  }
#else
#define KERNEL(body)                                          \
  ENTRY run(PASS_PARAMETERS, global const float* constants) { \
    KNOWN_ARGUMENTS                                           \
    body(PASS, constants);                                    \
  }
#endif
