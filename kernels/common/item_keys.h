// Under direct and tiled, rank filters compare a pixel's samples as the keys of order.h.
#include "common/items.h"
#include "common/order.h"

// From the footprint's corner. Levels are never negative, so their bits are in order as they are.
INLINE int4 read_keys(PASS_PARAMETERS, Ranking own, int x, int y, int dx, int dy) {
  const int4 bits = as_int4(to_float4(read_near(PASS, x + own.footprint.left, y + own.footprint.top, dx, dy)));
  return own.bits == 32 ? order_key(bits) : bits;
}

INLINE void write_keys(PASS_PARAMETERS, Ranking own, int x, int y, int4 keys) {
  if (x < args.target.width && y < args.target.height)
    write_sum(PASS, x, y, from_float4(as_float4(own.bits == 32 ? reordered(keys) : keys)));
}
