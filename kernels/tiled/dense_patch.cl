// As dense.cl, for small windows on 8-bit pictures, where reading through the texture units would take most of the
// time.
#include "pass.h"
#include "patch.h"
#include "slide.h"

ENTRY run(PASS_PARAMETERS, WEIGHTS float* weights, local uint2* memory) {
  KNOWN_ARGUMENTS
  args.sums_in_parts = 0;
  local half* patch = (local half*)memory;
  const int left = get_group_id(0) * args.tile_width, top = get_group_id(1) * args.tile_height;
  load_patch(PASS, patch, left + args.left, top + args.top, args.tile_width + args.window_width - 1,
             args.tile_height + padded(args.window_height, RUN) - 1);

  for (int y = get_local_id(1) * ROWS; y < args.tile_height; y += get_local_size(1) * ROWS) {
    for (int x = get_local_id(0); x < args.tile_width && left + x < args.target.width; x += get_local_size(0)) {
      Pixel sums[ROWS];
      SLIDE_WINDOW(sums, weights, patch_pixel(args, patch, x + u, y + first + i))
      UNROLL for (int j = 0; j < ROWS; ++j) sums[j] = scaled(sums[j], PATCH_UNIT);
      write_column(PASS, left + x, top + y, sums);
    }
  }
}
