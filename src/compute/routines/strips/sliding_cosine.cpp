#include <algorithm>

#include "compute/routines/shapes.hpp"

namespace clview::strips {

// Tiles end before rounding errors build up along them.
void add_sliding_cosine(const Placement& at, kernel::Sliding own) {
  const Size size{own.footprint.width, own.footprint.height};
  const int length = std::max(size.width, size.height);
  const int longest = std::max(2048, 2 * length);
  Size tile = own.along_rows != 0 ? Size{even_width(at, longest), lanes} : balanced_tile(at, 128, length);
  tile.height = std::min(tile.height, longest);
  // Sixteen rows of four planes, and one more plane for their transpose.
  const int scratch = 5 * lanes * (tile.width + round_up(size.width, lanes) + lanes);
  add_pass(at, {.file = "strips/sliding_cosine.cl",
                .rows_read = at.rows_read(size),
                .work_per_pixel = 4 * row_work,
                .general = for_workers(at, tile, scratch, raw_bytes(own))});
}

}  // namespace clview::strips
