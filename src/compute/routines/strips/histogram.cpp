#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_histogram(const Placement& at, kernel::Stretch own) {
  const Size tile{even_width(at, tuning::level_one_bytes / 16), 32};
  add_pass(at, {.file = "strips/histogram.cl",
                .work_per_pixel = 4 * row_work,
                .adds_to_target = true,
                .takes_extent = true,
                .general = for_workers(at, tile, 3 * (kernel::HISTOGRAM_BINS + tile.width + lanes), raw_bytes(own))});
}

}  // namespace clview::strips
