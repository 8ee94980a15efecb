// Pixel access for strips: runs of 16 interleaved pixels in a buffer, as one vector a channel.

#define PASS_PARAMETERS \
  global const uchar *source, global const uchar *original, global uchar *target, global float *scratch, Arguments args
#define PASS source, original, target, scratch, args

#if CLANG_ON_CPU
typedef uint16 __attribute__((aligned(4))) loose_uint16;
typedef uint2 __attribute__((aligned(4))) loose_uint2;
typedef uint4 __attribute__((aligned(4))) loose_uint4;
#define fetch_early(pointer) __builtin_prefetch((const void*)(size_t)(pointer))
#define load_four_words(pointer) (*(global const loose_uint4*)(pointer))
#define load_words(pointer) (*(global const loose_uint16*)(pointer))
#define load_two_words(pointer) (*(global const loose_uint2*)(pointer))
#define store_words(pointer, value) (*(global loose_uint16*)(pointer) = (value))
#else
#define fetch_early(pointer)
#define load_four_words(pointer) vload4(0, (global const uint*)(pointer))
#define load_words(pointer) vload16(0, (global const uint*)(pointer))
#define load_two_words(pointer) vload2(0, (global const uint*)(pointer))
#define store_words(pointer, value) vstore16(value, 0, (global uint*)(pointer))
#endif
#define load_floats(pointer) as_float16(load_words(pointer))
#define store_floats(pointer, value) store_words(pointer, as_uint16(value))

// Rare paths stay out of the loops, and out of the compiler's time.
#define RARE static __attribute__((noinline))

#define evens(low, high) ((uint16)((low).even, (high).even))
#define odds(low, high) ((uint16)((low).odd, (high).odd))
#define zip_low(a, b) \
  ((uint16)(a.s0, b.s0, a.s1, b.s1, a.s2, b.s2, a.s3, b.s3, a.s4, b.s4, a.s5, b.s5, a.s6, b.s6, a.s7, b.s7))
#define zip_high(a, b) \
  ((uint16)(a.s8, b.s8, a.s9, b.s9, a.sa, b.sa, a.sb, b.sb, a.sc, b.sc, a.sd, b.sd, a.se, b.se, a.sf, b.sf))

// A run as memory holds it: one, two or four vectors, by depth.
typedef struct {
  uint16 v0, v1, v2, v3;
} Words;

INLINE floats masked(uint16 words, uint mask) { return to_floats(as_ints(words & mask)); }
INLINE floats field(uint16 words, uint mask) { return masked(words, mask) * (1.0f / mask); }

// 8-bit samples that are not yet shifted or scaled. Sums of them can be, once, afterwards.
INLINE Pixel byte_fields(uint16 words) {
  return make_pixel(masked(words, 0xff), masked(words, 0xff00), masked(words, 0xff0000), masked(words >> 24, 0xff));
}

INLINE Pixel from_byte_fields(Pixel p) {
  return make_pixel(p.r * (1.0f / 0xff), p.g * (1.0f / 0xff00), p.b * (1.0f / 0xff0000), p.a * (1.0f / 0xff));
}

INLINE Pixel unpack(Words w, int depth) {
  if (depth == DEPTH_U8) return from_byte_fields(byte_fields(w.v0));
  const uint16 first = evens(w.v0, w.v1), second = odds(w.v0, w.v1);
  if (depth == DEPTH_U16) {
    return make_pixel(field(first, 0xffff), field(first >> 16, 0xffff), field(second, 0xffff),
                      field(second >> 16, 0xffff));
  }
  const uint16 third = evens(w.v2, w.v3), fourth = odds(w.v2, w.v3);
  return make_pixel(as_floats(evens(first, third)), as_floats(evens(second, fourth)), as_floats(odds(first, third)),
                    as_floats(odds(second, fourth)));
}

// The sample is already within [0, 1], give or take rounding: see Finish.clamps.
INLINE uint16 level(floats sample, float full) { return as_uint16(to_ints(multiply_add(sample, full, 0.5f))); }

INLINE Words pack(Pixel p, int depth) {
  Words w;
  if (depth == DEPTH_U8) {
    w.v0 = level(p.r, 255) | level(p.g, 255) << 8 | level(p.b, 255) << 16 | level(p.a, 255) << 24;
  } else if (depth == DEPTH_U16) {
    const uint16 rg = level(p.r, 65535) | level(p.g, 65535) << 16, ba = level(p.b, 65535) | level(p.a, 65535) << 16;
    w.v0 = zip_low(rg, ba);
    w.v1 = zip_high(rg, ba);
  } else {
    const uint16 r = as_uint16(p.r), g = as_uint16(p.g), b = as_uint16(p.b), a = as_uint16(p.a);
    const uint16 rb_low = zip_low(r, b), ga_low = zip_low(g, a), rb_high = zip_high(r, b), ga_high = zip_high(g, a);
    w.v0 = zip_low(rb_low, ga_low);
    w.v1 = zip_high(rb_low, ga_low);
    w.v2 = zip_low(rb_high, ga_high);
    w.v3 = zip_high(rb_high, ga_high);
  }
  return w;
}

INLINE size_t byte_offset(Surface surface, int x, int y) {
  return ((size_t)y * surface.width + x) << (2 + surface.depth);
}

INLINE Pixel load_run(global const uchar* start, int depth) {
  Words w;
  w.v0 = load_words(start);
  if (depth >= DEPTH_U16) w.v1 = load_words(start + 64);
  if (depth == DEPTH_F32) w.v2 = load_words(start + 128), w.v3 = load_words(start + 192);
  return unpack(w, depth);
}

INLINE bool repeats(int border) { return border == BORDER_MIRROR || border == BORDER_WRAP; }

// The position inside the image that stands for i. Black and transparent clamp, and the caller replaces the pixel.
INLINE int border_index(int i, int size, int border) {
  if ((uint)i < (uint)size) return i;
  if (!repeats(border)) return i < 0 ? 0 : size - 1;
  const int period = border == BORDER_MIRROR ? 2 * size : size;
  i %= period;
  if (i < 0) i += period;
  return i < size ? i : period - 1 - i;
}

typedef union {
  Words words;
  uint word[4 * LANES];
  uint2 two_words[2 * LANES];
  uint4 four_words[LANES];
} WordLanes;

INLINE Pixel choose(ints mask, Pixel p, Pixel otherwise) {
  return make_pixel(mask ? p.r : otherwise.r, mask ? p.g : otherwise.g, mask ? p.b : otherwise.b,
                    mask ? p.a : otherwise.a);
}

RARE void gather_run(global const uchar* row, int width, int depth, int border, int x, WordLanes* run) {
  for (int i = 0; i < LANES; ++i) {
    const int at = border_index(x + i, width, border);
    if (depth == DEPTH_U8) run->word[i] = ((global const uint*)row)[at];
    if (depth == DEPTH_U16) run->two_words[i] = ((global const uint2*)row)[at];
    if (depth == DEPTH_F32) run->four_words[i] = ((global const uint4*)row)[at];
  }
}

// A run of 8-bit pixels from anywhere. Past a side it reads on into the next row, and then replaces those lanes.
INLINE uint16 byte_run(global const uint* pixels, int width, int height, int border, int x, int y) {
  const uint colour = border == BORDER_BLACK ? 0xff000000 : 0;
  if ((uint)y >= (uint)height && is_constant(border)) return colour;
  const long row = (long)border_index(y, height, border) * width;
  if (x >= 0 && x + LANES <= width) return load_words(pixels + row + x);
  WordLanes run;
  if (repeats(border) || row + x < 0 || row + x + LANES > (long)width * height) {
    gather_run((global const uchar*)(pixels + row), width, DEPTH_U8, border, x, &run);
    if (repeats(border)) return run.words.v0;
  } else {
    run.words.v0 = load_words(pixels + row + x);
  }
  const uint16 left = is_constant(border) ? colour : pixels[row],
               right = is_constant(border) ? colour : pixels[row + width - 1];
  return x + LANE_INDEX < 0 ? left : x + LANE_INDEX >= width ? right : run.words.v0;
}

// A run that crosses the left or right edge of a row of the picture.
RARE void read_edge(global const uchar* pixels, int width, int height, int depth, int border, int x, int y,
                    Pixel* result) {
  if (depth == DEPTH_U8) {
    *result = from_byte_fields(byte_fields(byte_run((global const uint*)pixels, width, height, border, x, y)));
    return;
  }
  WordLanes run;
  gather_run(pixels + byte_offset((Surface){width, height, depth}, 0, y), width, depth, border, x, &run);
  const ints filled = is_constant(border) ? as_uint16(x + LANE_INDEX) >= (uint)width : (ints)0;
  *result = choose(filled, border_colour(border), unpack(run.words, depth));
}

INLINE Pixel read_run(global const uchar* pixels, Surface surface, int border, int x, int y) {
  if ((uint)y >= (uint)surface.height && is_constant(border)) return border_colour(border);
  y = border_index(y, surface.height, border);
  if (x >= 0 && x + LANES <= surface.width) return load_run(pixels + byte_offset(surface, x, y), surface.depth);
  Pixel p;
  read_edge(pixels, surface.width, surface.height, surface.depth, border, x, y, &p);
  return p;
}

INLINE Pixel read_near(PASS_PARAMETERS, int x, int y, int dx, int dy) {
  return read_run(source, args.source, args.border, x + dx, y + dy);
}

INLINE Pixel read_original(PASS_PARAMETERS, int x, int y) {
  return read_run(original, args.original, BORDER_CLAMP, x, y);
}

RARE void store_part(global uint* start, const WordLanes* run, int words) {
  for (int i = 0; i < words; ++i) start[i] = run->word[i];
}

INLINE void write_pixel(PASS_PARAMETERS, int x, int y, Pixel p) {
  const int depth = args.target.depth;
  global uchar* start = target + byte_offset(args.target, x, y);
  const Words w = pack(p, depth);
  if (x + LANES > args.target.width) {
    const WordLanes run = {w};
    store_part((global uint*)start, &run, (args.target.width - x) << depth);
    return;
  }
  // Most kernels walk down narrow tiles, which the hardware does not foresee, and a store must first own its line.
  fetch_early(start + (ROWS > 1 ? 128 : byte_offset(args.target, 0, 2)));
  store_words(start, w.v0);
  if (depth >= DEPTH_U16) store_words(start + 64, w.v1);
  if (depth == DEPTH_F32) store_words(start + 128, w.v2), store_words(start + 192, w.v3);
}
