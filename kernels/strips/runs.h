// A run is 16 pixels. In memory its channels lie side by side, and in a Pixel each channel is one vector.
#include "strips/vectors.h"

INLINE int pixel_bytes(Surface surface) { return surface.channels << surface.depth; }
INLINE size_t byte_offset(Surface surface, int x, int y) {
  return ((size_t)y * surface.width + x) * pixel_bytes(surface);
}

// Three channels take two shuffles each: from the first two vectors, and then from the third.
#define THIRD_OF_TWO(i, c) ((3 * (i) + (c)) % 32)
#define THIRD_OF_LAST(i, c) (3 * (i) + (c) < 32 ? (i) : 3 * (i) + (c) - 16)
#define every_third(v, c) pick(pick(v[0], v[1], THIRD_OF_TWO, c), v[2], THIRD_OF_LAST, c)
#define RED_OR_GREEN(i, k) ((16 * (k) + (i)) / 3 + ((16 * (k) + (i)) % 3 == 1) * 16)
#define OR_BLUE(i, k) ((16 * (k) + (i)) % 3 == 2 ? (16 * (k) + (i)) / 3 + 16 : (i))
#define in_threes(p, k) pick(pick(p.r, p.g, RED_OR_GREEN, k), p.b, OR_BLUE, k)

INLINE Pixel deinterleaved(const floats v[4], int channels) {
  if (channels == 1) return make_pixel(v[0], v[0], v[0], 1.0f);
  if (channels == 3) return make_pixel(every_third(v, 0), every_third(v, 1), every_third(v, 2), 1.0f);
  const floats even = evens(v[0], v[1]), odd = odds(v[0], v[1]);
  if (channels == 2) return make_pixel(even, even, even, odd);
  const floats later_even = evens(v[2], v[3]), later_odd = odds(v[2], v[3]);
  return make_pixel(evens(even, later_even), evens(odd, later_odd), odds(even, later_even), odds(odd, later_odd));
}

INLINE void interleave(Pixel p, int channels, floats v[4]) {
  if (channels == 1) v[0] = p.r;
  if (channels == 2) v[0] = zip_low(p.r, p.a), v[1] = zip_high(p.r, p.a);
  if (channels == 3) v[0] = in_threes(p, 0), v[1] = in_threes(p, 1), v[2] = in_threes(p, 2);
  if (channels < 4) return;
  const floats rb_low = zip_low(p.r, p.b), ga_low = zip_low(p.g, p.a), rb_high = zip_high(p.r, p.b),
               ga_high = zip_high(p.g, p.a);
  v[0] = zip_low(rb_low, ga_low), v[1] = zip_high(rb_low, ga_low);
  v[2] = zip_low(rb_high, ga_high), v[3] = zip_high(rb_high, ga_high);
}

#define FOR_EACH_VECTOR(i, channels) UNROLL for (int i = 0; i < 4; ++i) if (i < (channels))

// 8-bit colour is quicker to take apart with a pixel in each word, if the compiler can shuffle single bytes.
#if CLANG_ON_CPU
#define in_words(channels, depth) ((depth) == DEPTH_U8 && (channels) >= 3)
typedef uchar RunBytes __attribute__((ext_vector_type(64)));
#define shuffle_bytes(words, lane) \
  __builtin_astype(__builtin_shufflevector(__builtin_astype(words, RunBytes), (RunBytes)0, EACH_LANE(lane, 0)), uint16)
#define WIDEN(i, p) 3 * (i), 3 * (i) + 1, 3 * (i) + 2, -1
#define KEPT(n) ((n) < 48 ? (n) / 3 * 4 + (n) % 3 : -1)
#define NARROW(i, p) KEPT(4 * (i)), KEPT(4 * (i) + 1), KEPT(4 * (i) + 2), KEPT(4 * (i) + 3)
INLINE uint16 load_pixel_words(global const uchar* from, int channels) {
  const uint16 words = load_words(from);
  return channels == 3 ? shuffle_bytes(words, WIDEN) : words;
}
INLINE void store_pixel_words(global uchar* to, int channels, uint16 words) {
  if (channels == 4) {
    store_words(to, words);
    return;
  }
  typedef uint8 __attribute__((aligned(1))) loose_uint8;
  words = shuffle_bytes(words, NARROW);
  *(global loose_uint8*)to = words.lo;
  store_vector(uchar, to + 32, as_uchar16(words.s89ab));
}
#else
#define in_words(channels, depth) ((depth) == DEPTH_U8 && (channels) == 4)
#define load_pixel_words(from, channels) load_words(from)
#define store_pixel_words(to, channels, words) store_words(to, words)
#endif

INLINE floats field(uint16 words, uint mask) { return to_floats(as_ints(words & mask)) * (1.0f / mask); }

INLINE Pixel load_run(global const uchar* from, int channels, int depth) {
  floats v[4];
  if (in_words(channels, depth)) {
    const uint16 words = load_pixel_words(from, channels);
    return make_pixel(field(words, 0xff), field(words, 0xff00), field(words, 0xff0000),
                      channels == 4 ? field(words >> 24, 0xff) : 1.0f);
  } else if (depth == DEPTH_U8) {
    FOR_EACH_VECTOR(i, channels)
    v[i] = to_floats(convert_vector(int, load_vector(uchar, from + 16 * i))) * (1.0f / 255);
  } else if (depth == DEPTH_U16) {
    FOR_EACH_VECTOR(i, channels)
    v[i] = to_floats(convert_vector(int, load_vector(ushort, from + 32 * i))) * (1.0f / 65535);
  } else {
    FOR_EACH_VECTOR(i, channels) v[i] = load_floats(from + 64 * i);
  }
  return deinterleaved(v, channels);
}

// Stores colour x gain + bias, and alpha as it is. Integers are clamped and rounded; `first` is from first_rounder.
INLINE void store_run(global uchar* to, int channels, int depth, Pixel p, float gain, float bias, float first) {
  const float full = full_scale(depth), zero = depth == DEPTH_F32 ? -0.0f : first;
  const float scale = gain * full, offset = bias == 0.0f ? zero : bias * full + zero;
  p = make_pixel(multiply_add(p.r, scale, offset), multiply_add(p.g, scale, offset), multiply_add(p.b, scale, offset),
                 multiply_add(p.a, full, zero));
#define LEVELS(value) (as_ints(bounded(value, (floats)first, (floats)(first + full)) + (ROUNDER - first)) & 0xffff)
  if (in_words(channels, depth)) {
    const ints colour = LEVELS(p.r) | LEVELS(p.g) << 8 | LEVELS(p.b) << 16;
    store_pixel_words(to, channels, as_uint16(channels == 4 ? colour | LEVELS(p.a) << 24 : colour));
    return;
  }
  floats v[4];
  interleave(p, channels, v);
  if (depth == DEPTH_U8) {
    FOR_EACH_VECTOR(i, channels) store_vector(uchar, to + 16 * i, convert_vector(uchar, LEVELS(v[i])));
  } else if (depth == DEPTH_U16) {
    FOR_EACH_VECTOR(i, channels) store_vector(ushort, to + 32 * i, convert_vector(ushort, LEVELS(v[i])));
  } else {
    FOR_EACH_VECTOR(i, channels) store_floats(to + 64 * i, v[i]);
  }
}
