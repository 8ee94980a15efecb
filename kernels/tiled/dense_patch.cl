// As dense.cl, for small footprints on 8-bit pictures, where reading through the texture units would take most of the
// time.
#include "common/items.h"
#include "tiled/patch.h"
#include "tiled/slide.h"

kernel void run(PASS_PARAMETERS, Dense own, WEIGHTS float* weights, local uint2* memory) {
  KNOWN_ARGUMENTS
  own.sums_in_parts = 0;
  local half* patch = (local half*)memory;
  const int left = GROUP_X * args.tile_width, top = GROUP_Y * args.tile_height;
  load_patch(PASS, patch, own.patch_pitch, left + own.footprint.left, top + own.footprint.top,
             args.tile_width + own.footprint.width - 1, args.tile_height + padded(own.footprint.height, RUN) - 1);

  for (int y = get_local_id(1) * ROWS; y < args.tile_height; y += get_local_size(1) * ROWS) {
    for (int x = get_local_id(0); x < args.tile_width && left + x < args.target.width; x += get_local_size(0)) {
      Pixel sums[ROWS];
      SLIDE_FOOTPRINT(sums, weights, patch_pixel(patch, own.patch_pitch, x + u, y + first + i))
      UNROLL for (int j = 0; j < ROWS; ++j) sums[j] = scaled(sums[j], PATCH_UNIT);
      write_column(PASS, left + x, top + y, sums);
    }
  }
}
