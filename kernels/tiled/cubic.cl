// Cubic rotate of 8-bit pictures, where each work group reads what its square tile needs just once.
#include "common/items.h"
#include "common/sampling.h"
#include "tiled/patch.h"

INLINE void interpolate_tile(PASS_PARAMETERS, Resampling own, local const half* patch, int left, int top, Position u,
                             Position v, bool empty) {
  const int side = args.tile_width;
  for (int first = get_local_id(1) * ROWS; first < side; first += get_local_size(1) * ROWS) {
    for (int dx = get_local_id(0); dx < side && left + dx < args.target.width; dx += get_local_size(0)) {
      Pixel samples[ROWS];
      UNROLL for (int row = 0; row < ROWS; ++row) {
        float across, down;
        const int x = locate(u, dx, first + row, &across), y = locate(v, dx, first + row, &down);
        INTERPOLATE(samples[row], 4, across, down, patch_pixel(patch, own.patch_pitch, x + i, y + j))
        samples[row] =
            empty ? make_pixel(0.0f, 0.0f, 0.0f, clview_border_alpha(args.border)) : scaled(samples[row], PATCH_UNIT);
      }
      write_column(PASS, left + dx, top + first, samples);
    }
  }
}

kernel void run(PASS_PARAMETERS, Resampling own, local uint2* memory) {
  KNOWN_ARGUMENTS
  local half* patch = (local half*)memory;
  const int side = args.tile_width, left = GROUP_X * side, top = GROUP_Y * side;
  Position u = position(own.u, left, top), v = position(own.v, left, top);
  const int2 columns = reach(u, side, side, 4), rows = reach(v, side, side, 4);
  const bool empty = meets_only_border(args, columns, rows);
  load_patch(PASS, patch, own.patch_pitch, columns.x, rows.x, columns.y - columns.x + 1,
             empty ? 0 : rows.y - rows.x + 1);
  u.whole -= columns.x + 1;
  v.whole -= rows.x + 1;

  if (empty) {
    interpolate_tile(PASS, own, patch, left, top, u, v, true);
  } else if (own.source_is_opaque && lies_inside(args.source, columns, rows)) {
    args.epilogue.filters_alpha = 0;
    interpolate_tile(PASS, own, patch, left, top, u, v, false);
  } else {
    interpolate_tile(PASS, own, patch, left, top, u, v, false);
  }
}
