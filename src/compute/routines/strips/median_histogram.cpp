#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_median_histogram(const Placement& at, kernel::Ranking own) {
  constexpr int span = 256;  // the kernel's SIDE
  const int side = own.footprint.width;
  // Deeper samples do better with fewer members in a bin.
  const int most = (own.bits == 8 ? span : std::clamp(3 * side + 64, 128, span)) - side + 1;
  const int height = at.target_size().height;
  const Size tile{even_width(at, most, 1), divide_up(height, divide_up(height, most))};
  Launch launch = for_keys(at, tile, own, tile.height + side - 1);
  launch.scratch_floats += 2 * span * span + 2 * span;
  add_pass(at, {.file = "strips/median_histogram.cl",
                .rows_read = at.rows_read({side, side}),
                .work_per_pixel = 50.0 * own.bits * at.planes(),
                .general = launch});
}

}  // namespace clview::strips
