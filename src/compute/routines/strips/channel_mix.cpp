#include "compute/weights/channel_mix.hpp"
#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_channel_mix(const Placement& at, const Convolution& convolution) {
  const Size size = size_of(convolution.grids.front());
  const double work = row_work + 4.0 * size.width * size.height;
  const Size tile = quick_tile(at, balanced_tile(at, even_width(at, 256), size.height - 1), work, 1);
  const int scratch = 4 * (size.height + 1) * (tile.width + lanes + round_up(size.width - 1, lanes));
  add_pass(at, {.file = "strips/channel_mix.cl",
                .tables = {raw_bytes(mixed_taps(convolution))},
                .rows_read = at.rows_read(size),
                .work_per_pixel = work,
                .general = for_workers(at, tile, scratch, raw_bytes(channel_mix(convolution, at.footprint(size))))});
}

}  // namespace clview::strips
