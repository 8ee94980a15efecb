// rotate. For each target pixel, the neighbours in one source row are copied as one record, and only then are the
// records taken apart and blended: done in one loop, each run would wait for its own loads.
// The host defines CHANNELS and DEPTH, the source's format, since they give the records their size and layout.
// It defines PREMULTIPLIES if that is the source's only step, which is then done on the records.
#include "common/sampling.h"
#include "strips/keys.h"
#include "strips/rows.h"

#define BLOCK_PIXELS (LANES * LANES)
// A patch holds what a turned block reads, as rows of four planes.
#define PATCH_PITCH (3 * LANES)
#define PATCH_ROW (4 * PATCH_PITCH)
#define PATCH_FLOATS (2 * LANES * PATCH_ROW)
// The records of as many rows as fit in this many vectors are gathered at a time.
#define RECORD_VECTORS 256

INLINE int words_in_record(int side, int channels, int depth) {
  const int bytes = side * channels << depth;
  return bytes <= 4 ? 1 : bytes <= 8 ? 2 : bytes <= 16 ? 4 : bytes <= 32 ? 8 : 16;
}

INLINE void copy_record(global uint* to, global const uchar* from, int words) {
#if CLANG_ON_CPU
#define COPY_AS(type)                               \
  {                                                 \
    typedef type __attribute__((aligned(1))) Loose; \
    *(global type*)to = *(global const Loose*)from; \
  }
  if (words == 1) COPY_AS(uint)
  if (words == 2) COPY_AS(ulong)
  if (words == 4) COPY_AS(uint4)
  if (words == 8) COPY_AS(uint8)
  if (words == 16) COPY_AS(uint16)
#else
  for (int i = 0; i < words; ++i) to[i] = as_uint(vload4(i, from));
#endif
}

// Turns 16 records into one vector for each of their words.
INLINE void separate_words(global const uint16* records, int words, uint16 v[16]) {
  UNROLL for (int i = 0; i < 16; ++i) if (i < words) v[i] = records[i];
  UNROLL for (int done = 1; done < 16; done *= 2) {
    if (done >= words) continue;
    uint16 split[16];
    UNROLL for (int i = 0; i < 8; ++i) {
      if (i < words / 2) split[i] = evens(v[2 * i], v[2 * i + 1]), split[words / 2 + i] = odds(v[2 * i], v[2 * i + 1]);
    }
    UNROLL for (int i = 0; i < 16; ++i) if (i < words) v[i] = split[i];
  }
}

// A record's sample, on its depth's own scale.
INLINE floats record_sample(const uint16 words[16], int index, int depth) {
  if (depth == DEPTH_F32) return as_floats(words[index]);
  const int byte = index << depth;
  return to_floats(as_ints(words[byte / 4] >> byte % 4 * 8 & (depth == DEPTH_U8 ? 0xffu : 0xffffu)));
}

INLINE Pixel neighbour(global const uint16* records, int side, int i, int channels, int depth) {
  uint16 words[16];
  separate_words(records, words_in_record(side, channels, depth), words);
#define SAMPLE(c) record_sample(words, i* channels + (c), depth)
  const Pixel p =
      make_pixel(SAMPLE(0), SAMPLE(channels < 3 ? 0 : 1), SAMPLE(channels < 3 ? 0 : 2), SAMPLE(channels - 1));
  return PREMULTIPLIES && channels > 1 ? colour_scaled(p, p.a * (1 / full_scale(depth))) : p;
}

// One block from pixels that all lie in memory, `pitch` bytes to a row. Positions count from `pixels`.
INLINE void resample_block(global const uchar* pixels, int pitch, int channels, int depth, int side, Position u,
                           Position v, global uint16* records, Planes to, const Pass* pass, global uchar* later) {
  const int words = words_in_record(side, channels, depth), rows = min(LANES, RECORD_VECTORS / (side * words));
  for (int first = 0; first < LANES; first += rows) {
    ints corners[LANES];
    floats across[LANES], down[LANES];
    for (int row = 0; row < rows; ++row) {
      const ints x = locate(u, LANE_INDEX, first + row, &across[row]),
                 y = locate(v, LANE_INDEX, first + row, &down[row]);
      corners[row] = (y - (side - 1) / 2) * pitch + (x - (side - 1) / 2) * (channels << depth);
    }
    // Read as volatile, or the compiler would use gather instructions, which take several times as long as loads.
#pragma unroll 4
    for (int p = 0; p < rows * LANES; ++p) {
      global const uchar* corner = pixels + ((volatile const uint*)corners)[p];
      UNROLL for (int j = 0; j < side; ++j)
          copy_record((global uint*)records + (j * rows * LANES + p) * words, corner + j * pitch, words);
    }
    for (int row = 0; row < rows; ++row) {
#define NEIGHBOUR neighbour(records + (j * rows + row) * words, side, i, channels, depth)
      Pixel sum = neighbour(records + row * words, side, 0, channels, depth);
      if (side > 1) INTERPOLATE(sum, side, across[row], down[row], NEIGHBOUR)
      // Asked for between the sums, the target's next lines arrive while the core has other work.
      fetch_early(later + byte_offset(pass->args.target, 0, first + row));
      store_planes(to, (first + row) * LANES, depth == DEPTH_F32 ? sum : scaled(sum, 1 / full_scale(depth)));
    }
  }
}

#if CLANG_ON_CPU && CHANNELS == 3 && DEPTH > 0 && !PREMULTIPLIES
#define BLENDS_WHOLE_PIXELS 1
#if DEPTH == 1
typedef ushort Sample;
#else
typedef float Sample;
#endif
typedef Sample Quad __attribute__((ext_vector_type(4), aligned(1)));
typedef Sample Eight __attribute__((ext_vector_type(8), aligned(1)));

// Deep colour has so many words in a record that it is quicker to blend each pixel as one vector, straight into the
// target. Each store runs into the next pixel, which then replaces that.
INLINE void blend_whole_pixels(global const Sample* pixels, int pitch, Position u, Position v, global Sample* to,
                               size_t to_pitch) {
  for (int row = 0; row < LANES; ++row, to += to_pitch) {
    floats across, down;
    const ints corners = locate(v, LANE_INDEX, row, &down) * pitch + locate(u, LANE_INDEX, row, &across) * CHANNELS;
    UNROLL for (int line = 0; line < LANES * CHANNELS << DEPTH; line += 64)
        fetch_early((global uchar*)(to + 2 * LANES * CHANNELS) + line);
    UNROLL for (int i = 0; i < LANES; ++i) {
      global const Sample* corner = pixels + ((volatile const int*)&corners)[i];
      const float s = ((volatile const float*)&across)[i], t = ((volatile const float*)&down)[i];
#define TWO_PIXELS(offset) __builtin_convertvector(*(global const Eight*)(corner + (offset)), float8)
      const float8 sides = TWO_PIXELS(0) * (1 - t) + TWO_PIXELS(pitch) * t;
      const float4 blend = sides.lo * (1 - s) + sides.s3456 * s;
      const Quad quad =
          DEPTH == 1 ? __builtin_convertvector(as_int4(blend + ROUNDER), Quad) : __builtin_convertvector(blend, Quad);
      if (i + 1 < LANES) {
        *(global Quad*)(to + i * CHANNELS) = quad;
      } else {
        UNROLL for (int c = 0; c < 3; ++c) to[i * CHANNELS + c] = quad[c];
      }
    }
  }
}
#endif

#define WITH_SIDE(side, CALL) \
  if (side == 1) {            \
    CALL(1);                  \
  } else if (side == 2) {     \
    CALL(2);                  \
  } else {                    \
    CALL(4);                  \
  }

// The hardware cannot foresee a slanted walk through the picture, so each row of the next block is asked for here.
INLINE void fetch_block_early(const Pass* pass, Resampling own, int left, int top) {
  const int2 columns = reach(position(own.u, left, top), LANES, LANES, own.side),
             rows = reach(position(own.v, left, top), LANES, LANES, own.side);
  if (!lies_inside(pass->args.source, columns, rows)) return;
  const int bytes = (columns.y - columns.x) * CHANNELS << DEPTH;
  const size_t pitch = byte_offset(pass->args.source, 0, 1);
  global const uchar* row = pass->source + byte_offset(pass->args.source, columns.x, rows.x);
  for (int y = rows.x; y <= rows.y; ++y, row += pitch) {
    UNROLL for (int i = 0; i < 26 * CHANNELS << DEPTH; i += 64) fetch_early(row + i);
    fetch_early(row + bytes);
  }
}

// A block that meets the border, or whose source has other per-pixel steps, is taken from a patch a plane at a time.
RARE void resample_patch(const Pass* pass, int side, Position u, Position v, int2 columns, int2 rows,
                         global uint16* records, const Planes* sums) {
  global float* patch = pass->scratch;
  for (int y = rows.x; y <= rows.y; ++y)
    load_row(pass, columns.x, y, columns.y - columns.x + 1,
             planes_at(&pass->args, patch + (y - rows.x) * PATCH_ROW, PATCH_PITCH));
  for (int c = 0; c < plane_count(&pass->args); ++c) {
    const Planes plane = {sums->start + c * sums->pitch, 0, 1, false};
#define FROM_PATCH(side)                                                                                           \
  resample_block((global const uchar*)(patch + c * PATCH_PITCH), 4 * PATCH_ROW, 1, DEPTH_F32, side, u, v, records, \
                 plane, pass, pass->target)
    WITH_SIDE(side, FROM_PATCH)
  }
}

// The border's colour goes through the epilogue once, and the other rows are copies.
RARE void fill_block(const Pass* pass, const Planes* sums, int left, int top, int height) {
  const Surface out = pass->args.target;
  const int stored = left + LANES <= out.width ? 1 : height;
  fill_planes(sums, 0, stored * LANES, false, pass->args.border);
  store_runs(pass, sums, left, top, stored, true);
  global uchar* first = pass->target + byte_offset(out, left, top);
  for (int i = 0; i < LANES * pixel_bytes(out); i += LANES) {
    const uchar16 bytes = load_vector(uchar, first + i);
    for (int row = stored; row < height; ++row) store_vector(uchar, first + byte_offset(out, 0, row) + i, bytes);
  }
}

KERNEL run(PASS_PARAMETERS, Resampling own) {
  BEGIN_PASS
  const Surface in = args.source;
  global float* block = pass.scratch + PATCH_FLOATS;
  global uint16* records = (global uint16*)(block + 4 * BLOCK_PIXELS);
  FOR_EACH_TILE(tile) {
    for (int top = tile.top; top < tile.bottom; top += LANES) {
      for (int left = tile.left; left < tile.right; left += LANES) {
        Position u = position(own.u, left, top), v = position(own.v, left, top);
        const int2 columns = reach(u, LANES, LANES, own.side), rows = reach(v, LANES, LANES, own.side);
        u.whole -= columns.x, v.whole -= rows.x;
        fetch_block_early(&pass, own, left + LANES, top);
        const int height = min(LANES, tile.bottom - top);
        Planes sums = planes_at(&args, block, BLOCK_PIXELS);
        if (meets_only_border(args, columns, rows)) {
          fill_block(&pass, &sums, left, top, height);
          continue;
        }
#if BLENDS_WHOLE_PIXELS
        const Surface out = args.target;
        if (own.side == 2 && own.source_is_opaque && (in.steps | out.steps | args.epilogue.ties_are_common) == 0 &&
            out.channels == CHANNELS && out.depth == DEPTH && height == LANES && left + LANES <= out.width) {
          // At the edge, it reads a copy that has the border.
          const bool inside = lies_inside(in, columns, rows);
          for (int y = rows.x; !inside && y <= rows.y; ++y)
            load_samples(&pass, columns.x, y, columns.y - columns.x + 1,
                         (global Key*)pass.scratch + (y - rows.x) * PATCH_ROW);
          blend_whole_pixels(inside ? (global const Sample*)(source + byte_offset(in, columns.x, rows.x))
                                    : (global const Sample*)pass.scratch,
                             inside ? in.width * CHANNELS : PATCH_ROW, u, v,
                             (global Sample*)(target + byte_offset(out, left, top)), (size_t)out.width * CHANNELS);
          continue;
        }
#endif
        if ((in.steps != 0 && !PREMULTIPLIES) || !lies_inside(in, columns, rows)) {
          resample_patch(&pass, own.side, u, v, columns, rows, records, &sums);
        } else {
          sums.colours = CHANNELS < 3 ? 1 : 3;
          sums.alpha = CHANNELS % 2 == 0 && !own.source_is_opaque;
#define FROM_SOURCE(side)                                                                                             \
  resample_block(source + byte_offset(in, columns.x, rows.x), in.width * CHANNELS << DEPTH, CHANNELS, DEPTH, side, u, \
                 v, records, sums, &pass, target + byte_offset(args.target, left + 2 * LANES, top))
          WITH_SIDE(own.side, FROM_SOURCE)
        }
        store_runs(&pass, &sums, left, top, height, true);
      }
    }
  }
}
