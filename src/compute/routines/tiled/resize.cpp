#include "compute/routines/shapes.hpp"

namespace clview::tiled {

bool add_resize(const Placement& at, const AxisWeights& across, const AxisWeights& down) {
  constexpr int rows = 8;
  constexpr int items = 128;
  constexpr int most_terms = 512;  // of one sum, before its rounding shows
  // The widest tile whose source columns have an item each, or failing that, fit.
  int width = 2 * items;
  while (width > 1 && across.longest_span(width) > items) width -= width > 16 ? 2 : 1;
  const kernel::Resizing own{.columns = across.longest_span(width) | 1};
  // Blocks are padded with zeros, and zero times infinity is not zero.
  if (own.columns > 2 * items || down.longest_span(1) > most_terms || !std::isfinite(at.input.peak) ||
      !tiles_fit(at.device().limits))
    return false;
  const AxisWeights blocks = down.in_blocks(rows);
  Launch launch = in_tiles(at, {width, rows}, extent(items, 1), rows, raw_bytes(own));
  launch.known.clear();  // the tile follows the scale, which is dragged
  launch.local_bytes = 4 * sizeof(float) * own.columns * rows;
  Routine routine{.file = "tiled/resize.cl",
                  .tables = {raw_bytes(across.reaches), raw_bytes(across.weights), raw_bytes(blocks.reaches),
                             raw_bytes(blocks.weights)},
                  .work_per_pixel = 1.0 * down.longest_span(rows) * own.columns / width + across.longest_span(1),
                  .reads_per_pixel = 2};
  set_launches(routine, at, launch);
  add_pass(at, std::move(routine));
  return true;
}

}  // namespace clview::tiled
