// Cubic rotate of 8-bit pictures, where each work group reads what its square tile needs just once.
#include "pass.h"
#include "patch.h"
#include "sampling.h"

INLINE void interpolate_tile(PASS_PARAMETERS, local const half* patch, int left, int top, Position u, Position v,
                             bool empty) {
  const int side = args.tile_width;
  for (int first = get_local_id(1) * ROWS; first < side; first += get_local_size(1) * ROWS) {
    for (int dx = get_local_id(0); dx < side && left + dx < args.target.width; dx += get_local_size(0)) {
      Pixel samples[ROWS];
      UNROLL for (int row = 0; row < ROWS; ++row) {
        float across, down;
        const int x = locate(u, dx, first + row, &across), y = locate(v, dx, first + row, &down);
        INTERPOLATE(samples[row], 4, across, down, patch_pixel(args, patch, x + i, y + j))
        samples[row] = empty ? border_colour(args.border) : scaled(samples[row], PATCH_UNIT);
      }
      write_column(PASS, left + dx, top + first, samples);
    }
  }
}

ENTRY run(PASS_PARAMETERS, global const float* unused, local uint2* memory) {
  KNOWN_ARGUMENTS
  local half* patch = (local half*)memory;
  const int side = args.tile_width, left = get_group_id(0) * side, top = get_group_id(1) * side;
  Position u = position(args.u, left, top), v = position(args.v, left, top);
  const int2 columns = reach(u, side, side, 4), rows = reach(v, side, side, 4);
  const bool empty = meets_only_border(args, columns, rows);
  load_patch(PASS, patch, columns.x, rows.x, columns.y - columns.x + 1, empty ? 0 : rows.y - rows.x + 1);
  u.whole -= columns.x + 1;
  v.whole -= rows.x + 1;

  if (empty) {
    interpolate_tile(PASS, patch, left, top, u, v, true);
  } else if (args.source_is_opaque && lies_inside(args.source, columns, rows)) {
    args.finish.filters_alpha = args.finish.unpremultiplies = 0;
    interpolate_tile(PASS, patch, left, top, u, v, false);
  } else {
    interpolate_tile(PASS, patch, left, top, u, v, false);
  }
}
