// Cubic rotate of 8-bit pictures. Sixteen reads a pixel are too many for the texture units, so a work group copies
// what its square tile needs into local memory, as halves, which is precise to a sixteenth of a level.
#include "pass.h"
#include "sampling.h"

// The first source pixel that the tile needs along one axis, and how many.
INLINE int2 reach(Position p, int side) {
  const float last = side - 1;
  const int low = p.rest + last * (min(p.per_x, 0.0f) + min(p.per_y, 0.0f)) - 0.001f;
  const int high = p.rest + last * (max(p.per_x, 0.0f) + max(p.per_y, 0.0f)) + 0.001f;
  return (int2)(p.whole + low - 1, high - low + 4);
}

kernel void run(PASS_PARAMETERS, global const float* unused, local uint2* memory) {
  KNOWN_ARGUMENTS
  local half* patch = (local half*)memory;
  const int side = args.tile_width, pitch = args.patch_pitch;
  const int left = get_group_id(0) * side, top = get_group_id(1) * side;
  const Position u = position(args.u, left, top), v = position(args.v, left, top);
  const int2 columns = reach(u, side), rows = reach(v, side);

  for (int j = get_local_id(1); j < rows.y; j += get_local_size(1)) {
    for (int i = get_local_id(0); i < columns.y; i += get_local_size(0)) {
      vstorea_half4(to_float4(read_near(PASS, columns.x, rows.x, i, j)), j * pitch + i, patch);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int dy = get_local_id(1); dy < side && top + dy < args.target.height; dy += get_local_size(1)) {
    for (int dx = get_local_id(0); dx < side && left + dx < args.target.width; dx += get_local_size(0)) {
      float across, down, column_weights[4], row_weights[4];
      const int x = locate(u, dx, dy, &across) - 1 - columns.x, y = locate(v, dx, dy, &down) - 1 - rows.x;
      catmull_rom(across, column_weights);
      catmull_rom(down, row_weights);
      Pixel sum = NO_PIXEL;
      UNROLL for (int j = 0; j < 4; ++j) {
        Pixel row = NO_PIXEL;
        UNROLL for (int i = 0; i < 4; ++i) {
          row = accumulate(row, from_float4(vloada_half4((y + j) * pitch + x + i, patch)), column_weights[i]);
        }
        sum = accumulate(sum, row, row_weights[j]);
      }
      write_sum(PASS, left + dx, top + dy, sum);
    }
  }
}
