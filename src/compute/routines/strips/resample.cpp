#include <algorithm>

#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_resample(const Placement& at, kernel::Resampling own) {
  // A squarish tile reads a compact patch at any angle.
  Size tile = balanced_tile(at, 256, 0);
  tile.height = std::min(round_up(tile.height, lanes), 128);
  constexpr int patch = 2 * lanes * 4 * 3 * lanes;
  constexpr int block = 4 * lanes * lanes;
  constexpr int records = 256 * lanes;
  Launch launch = for_workers(at, tile, patch + block + records, raw_bytes(own));
  const PixelFormat format = at.source_storage().format;
  launch.defines += fmt::format("#define CHANNELS {}\n#define DEPTH {}\n#define PREMULTIPLIES {:d}\n", format.channels,
                                static_cast<int>(format.depth), at.source.steps == kernel::STEP_PREMULTIPLY);
  add_pass(at, {.file = "strips/resample.cl",
                .work_per_pixel = row_work * 2 * own.side,
                .reads_per_pixel = 3,
                .general = launch});
}

}  // namespace clview::strips
