// 8-bit pictures on NVIDIA's tensor cores. Filtering a row is a product with a banded matrix, which is made of pieces
// that give 16 results from 16 pixels. The host defines CHUNKS, how many such pieces a result needs; BLOCKS, how many
// times 16 columns a warp takes; and PLANES. Samples and weights are halves, and sums are floats.
//
// A warp multiplies a 16 x 16 matrix by a 16 x 8 one. Its lanes form 8 quads. A lane holds four of the second's 16 rows
// in its quad's column, and of the product the rows `quad` and `quad` + 8 in two columns of its own.
#include "common/items.h"

INLINE uint halves(float low, float high) {
  uint both;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(both) : "f"(high), "f"(low));
  return both;
}

INLINE float4 add_product(float4 sums, uint4 a, uint2 b) {
  float x = sums.x, y = sums.y, z = sums.z, w = sums.w;
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+f"(x), "+f"(y), "+f"(z), "+f"(w)
               : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
  return (float4)(x, y, z, w);
}

#define SPAN (BLOCKS + CHUNKS - 1)
#define EACH_PLANE UNROLL for (int p = 0; p < PLANES; ++p)
#define EACH_BLOCK UNROLL for (int m = 0; m < BLOCKS; ++m)
#define EACH_CHUNK UNROLL for (int c = 0; c < CHUNKS; ++c)
#define LANE ((int)get_local_id(0) % 32)
#define QUAD (LANE / 4)
#define WARP ((int)get_local_id(0) / 32)
#define WARPS ((int)get_local_size(0) / 32)

INLINE float plane_of(Pixel pixel, int p) {
  return p == 0 ? pixel.r : p == 3 || PLANES == 2 ? pixel.a : p == 1 ? pixel.g : pixel.b;
}

// The picture's row for a column of the product. In this order, a warp writes pairs of neighbouring rows at once.
INLINE int row_of(int column) { return (column & 4) | (column & 1) << 1 | (column >> 1 & 1); }

// A lane's share of one row: every fourth pixel, so that a quad reads neighbours.
INLINE void read_samples(PASS_PARAMETERS, Banded own, int left, int y, uint2 samples[PLANES][SPAN]) {
  UNROLL for (int s = 0; s < SPAN; ++s) {
    Pixel pixels[4];
    UNROLL for (int e = 0; e < 4; ++e) {
      const bool needed = 16 * s + 4 * e < 16 * BLOCKS + own.footprint.width - 1;
      pixels[e] = needed
                      ? read_near(PASS, left + own.footprint.left + LANE % 4, y + own.footprint.top, 16 * s + 4 * e, 0)
                      : NO_PIXEL;
    }
    EACH_PLANE samples[p][s] = (uint2)(halves(plane_of(pixels[0], p), plane_of(pixels[1], p)),
                                       halves(plane_of(pixels[2], p), plane_of(pixels[3], p)));
  }
}

INLINE void write_products(PASS_PARAMETERS, Banded own, int left, int top, const float4 sums[PLANES]) {
#define PIXEL(e) make_pixel(sums[0].e, sums[PLANES > 2].e, sums[PLANES > 2 ? 2 : 0].e, sums[PLANES - 1].e)
  const Pixel pixels[4] = {PIXEL(x), PIXEL(y), PIXEL(z), PIXEL(w)};
  UNROLL for (int e = 0; e < 4; ++e) {
    const int x = left + QUAD + e / 2 * 8, y = top + row_of(LANE % 4 * 2 + e % 2);
    if (x < args.target.width && y < args.target.height) write_sum(PASS, x, y, scaled(pixels[e], own.scale));
  }
}

#if SEPARABLE
// A warp walks down its own strip, 16 rows at a time. The products along the rows already lie in its lanes as a first
// matrix must, so they go down the columns without leaving the registers.
kernel void run(PASS_PARAMETERS, Banded own, global const uint4* bands) {
  KNOWN_ARGUMENTS
  const int left = GROUP_X * args.tile_width + WARP * 16 * BLOCKS, top = GROUP_Y * args.tile_height;
  const int height = min(args.tile_height, args.target.height - top);
  uint4 across[CHUNKS], down[CHUNKS], rows[PLANES][BLOCKS][CHUNKS];
  EACH_CHUNK across[c] = bands[c * 32 + LANE], down[c] = bands[(CHUNKS + c) * 32 + LANE];
  EACH_PLANE EACH_BLOCK EACH_CHUNK rows[p][m][c] = 0;

  for (int y = 0; y < height + 16 * (CHUNKS - 1); y += 16) {
    EACH_PLANE EACH_BLOCK UNROLL for (int c = 1; c < CHUNKS; ++c) rows[p][m][c - 1] = rows[p][m][c];
    UNROLL for (int lower = 0; lower < 2; ++lower) {
      uint2 samples[PLANES][SPAN];
      read_samples(PASS, own, left, top + y + 8 * lower + QUAD, samples);
      EACH_PLANE EACH_BLOCK {
        float4 sums = 0.0f;
        EACH_CHUNK sums = add_product(sums, across[c], samples[p][m + c]);
        const uint2 packed = (uint2)(halves(sums.x, sums.y), halves(sums.z, sums.w));
        rows[p][m][CHUNKS - 1] = lower ? (uint4)(rows[p][m][CHUNKS - 1].lo, packed) : packed.xyxy;
      }
    }
    if (y < 16 * (CHUNKS - 1)) continue;
    UNROLL for (int lower = 0; lower < 2; ++lower) EACH_BLOCK {
      float4 sums[PLANES];
      EACH_PLANE {
        sums[p] = 0.0f;
        EACH_CHUNK sums[p] = add_product(sums[p], rows[p][m][c], lower ? down[c].hi : down[c].lo);
      }
      write_products(PASS, own, left + 16 * m, top + y - 16 * (CHUNKS - 1) + 8 * lower, sums);
    }
  }
}
#else
// In fours of halves. An odd number of times 16 pixels spreads four rows over the memory banks.
#define PITCH (4 * (SPAN | 1))

// A work group copies its tile to local memory, and each warp takes eight rows of it through every row of weights.
kernel void run(PASS_PARAMETERS, Banded own, global const uint4* bands, local uint2* tile) {
  KNOWN_ARGUMENTS
  const int left = GROUP_X * args.tile_width, top = GROUP_Y * args.tile_height;
  const int lines = args.tile_height + own.footprint.height - 1;
  for (int y = 8 * WARP + QUAD; y < lines; y += 8 * WARPS) {
    uint2 samples[PLANES][SPAN];
    read_samples(PASS, own, left, top + y, samples);
    EACH_PLANE UNROLL for (int s = 0; s < SPAN; ++s) tile[(p * lines + y) * PITCH + 4 * s + LANE % 4] = samples[p][s];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int y = 8 * WARP; y < args.tile_height; y += 8 * WARPS) {
    float4 sums[BLOCKS][PLANES];
    EACH_BLOCK EACH_PLANE sums[m][p] = 0.0f;
    local const uint2* line = tile + (y + row_of(QUAD)) * PITCH + LANE % 4;
    for (int v = 0; v < own.footprint.height; ++v, line += PITCH) {
      uint4 band[CHUNKS];
      EACH_CHUNK band[c] = bands[(v * CHUNKS + c) * 32 + LANE];
      EACH_PLANE UNROLL for (int s = 0; s < SPAN; ++s) {
        const uint2 samples = line[p * lines * PITCH + 4 * s];
        EACH_CHUNK if (s >= c && s - c < BLOCKS) sums[s - c][p] = add_product(sums[s - c][p], band[c], samples);
      }
    }
    EACH_BLOCK write_products(PASS, own, left + 16 * m, top + y, sums[m]);
  }
}
#endif
