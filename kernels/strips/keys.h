// Under strips, rank filters compare samples as they are stored, which fits the most in a vector. A row is just
// samples, with neighbours one pixel's samples apart. The host defines DEPTH, and sees that source and target have the
// same format and no steps. Floats become the keys of order.h.
#include "common/order.h"
#include "strips/workers.h"

#if DEPTH == 0
#define KEY uchar
#define FULL_KEY 0xff
#elif DEPTH == 1
#define KEY ushort
#define FULL_KEY 0xffff
#else
#define KEY int
#define FULL_KEY 0x3f800000
#endif

typedef KEY Key;
typedef NATIVE_VECTOR(KEY) Keys;
#define KEYS ((int)(sizeof(Keys) / sizeof(Key)))
#define load_keys(pointer) load_native(Keys, pointer)
#define store_keys(pointer, value) store_native(Keys, pointer, value)

INLINE Keys lesser(Keys a, Keys b) { return a < b ? a : b; }
INLINE Keys greater(Keys a, Keys b) { return a > b ? a : b; }

// Of a line for a tile's row and its footprint, with room to spare for whole vectors.
INLINE int line_length(const Arguments* args, Footprint f) {
  return padded((args->tile_width + f.width - 1) * args->source.channels, 64) + 128;
}

RARE void load_border(const Pass* pass, global const Key* row, int x, int first, int end, global Key* line) {
  const int channels = pass->args.source.channels, border = pass->args.border;
  for (int i = first; i < end; ++i) {
    global const Key* pixel = row + clview_fold(x + i, pass->args.source.width, border) * channels;
    for (int c = 0; c < channels; ++c) {
      const bool opaque = border == CLVIEW_BORDER_BLACK && c == channels - 1 && channels % 2 == 0;
      line[i * channels + c] = !clview_is_constant(border) ? pixel[c] : opaque ? FULL_KEY : 0;
    }
  }
}

#if DEPTH == 2
INLINE Keys keys_of(Keys samples) { return order_key(samples); }
INLINE Keys samples_of(Keys keys) { return reordered(keys); }
#else
#define keys_of(samples) (samples)
#define samples_of(keys) (keys)
#endif

// `count` pixels from (x, y) on, with the border.
INLINE void load_samples(const Pass* pass, int x, int y, int count, global Key* line) {
  const Surface in = pass->args.source;
  const int row = clview_fold(y, in.height, pass->args.border), samples = in.width * in.channels;
  global const Key* from = (global const Key*)pass->source + (size_t)row * samples;
  const bool outside = row != y && clview_is_constant(pass->args.border);
  const int first = outside ? count : clamp(-x, 0, count), end = clamp(in.width - x, first, count);
  for (int i = first * in.channels; i < end * in.channels; i += KEYS) {
    fetch_early(from + x * in.channels + i + 2 * samples);
    store_keys(line + i, load_keys(from + x * in.channels + i));
  }
  if (first > 0) load_border(pass, from, x, 0, first, line);
  if (end < count) load_border(pass, from, x, end, count, line);
}

INLINE void load_line(const Pass* pass, int x, int y, int count, global Key* line) {
  load_samples(pass, x, y, count, line);
  for (int i = 0; DEPTH == DEPTH_F32 && i < count * pass->args.source.channels; i += KEYS)
    store_keys(line + i, keys_of(load_keys(line + i)));
}

INLINE global Key* target_row(const Pass* pass, Tile tile, int y) {
  return (global Key*)(pass->target + byte_offset(pass->args.target, tile.left, y));
}

// As many of the keys as there is room for.
INLINE void store_samples(const Pass* pass, global Key* to, int room, Keys keys) {
  keys = samples_of(keys);
  store_keys(room >= KEYS ? to : (global Key*)pass->spare_run, keys);
  for (int i = 0; room < KEYS && i < room; ++i) to[i] = ((global const Key*)pass->spare_run)[i];
}
