#include <algorithm>

#include "compute/routines/shapes.hpp"

namespace clview::strips {

bool add_flat_blur(const Placement& at, const Factors& factors) {
  const Size size = factors.size();
  const PixelFormat format = at.source_storage().format;
  const int longest = format.channels == 1 ? tuning::longest_grey_flat_blur : int{kernel::LONGEST_FLAT_BLUR};
  if (!at.device().has_clang_vectors || !sums_samples_as_stored(at) || std::max(size.width, size.height) > longest)
    return false;
  // The source's rows stay in the cache, beside the lines and the target's.
  const int samples =
      tuning::level_two_bytes / ((size.height + 3 * kernel::BLUR_ROWS) * static_cast<int>(format.sample_bytes()));
  const int width = even_width(at, samples / format.channels, kernel::BLUR_SPAN);
  Size tile = balanced_tile(at, width, 1);
  tile.height = round_up(tile.height, kernel::BLUR_ROWS);
  // One span for what is written past the end, and one to spare.
  const int pitch = round_up((width + size.width - 1) * format.channels, lanes) + 2 * kernel::BLUR_SPAN;
  Launch launch = for_workers(at, tile, kernel::BLUR_ROWS * pitch, raw_bytes(at.footprint(size)));
  launch.defines += fmt::format("#define DEPTH {}\n", std::to_underlying(format.depth));
  const auto table = [](const std::vector<double>& weights) {
    return raw_bytes(std::vector<float>(std::from_range, weights));
  };
  add_pass(at, {.file = "strips/flat_blur.cl",
                .tables = {table(factors.row), table(factors.column)},
                .rows_read = at.rows_read(size),
                .work_per_pixel = 1.0 * size.width + size.height,
                .general = launch});
  return true;
}

}  // namespace clview::strips
