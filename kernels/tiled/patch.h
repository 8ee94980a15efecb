// A work group's copy of a rectangle of an 8-bit picture. Local memory serves several times the reads that the texture
// units do. Samples are halves from 0 to 255, which hold 8 bits exactly at half the bytes of floats.
#include "common/items.h"

#define PATCH_UNIT (1.0f / 255)

INLINE void load_patch(PASS_PARAMETERS, local half* patch, int pitch, int left, int top, int width, int height) {
  // Strips of four rows, so that several reads are under way at once. The patch has room for whole strips.
  const int items = get_local_size(0) * get_local_size(1);
  for (int item = get_local_id(1) * get_local_size(0) + get_local_id(0); item < width * ((height + 3) / 4);
       item += items) {
    const int strip = (item + 0.5f) * (1.0f / width), x = item - strip * width;
    Pixel column[4];
    UNROLL for (int j = 0; j < 4; ++j) column[j] = read_near(PASS, left + x, top + 4 * strip, 0, j);
    UNROLL for (int j = 0; j < 4; ++j) {
      if (!args.epilogue.filters_alpha) column[j].a = 0.0f;
      vstorea_half4(to_float4(column[j]) * 255.0f, (4 * strip + j) * pitch + x, patch);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE Pixel patch_pixel(local const half* patch, int pitch, int x, int y) {
  return from_float4(vloada_half4(y * pitch + x, patch));
}
