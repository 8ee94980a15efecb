#include <algorithm>

#include "compute/routines/shapes.hpp"
#include "compute/weights/tables.hpp"

namespace clview::strips {
namespace {

int row_lanes(const Placement& at) { return at.device().float_lanes >= lanes ? lanes : lanes / 2; }

void add_taps(const Placement& at, Size size, const std::vector<kernel::TapColumn>& taps,
              const std::vector<kernel::TapColumn>& row_taps) {
  const kernel::TapList own{at.footprint(size), static_cast<int>(taps.size()), static_cast<int>(row_taps.size())};
  const double work = row_work + 2 * own.row_taps + std::min(size.height, int{kernel::LONGEST_TAP_COLUMN}) * own.taps;
  // The ring, and the rows of sums.
  const int rows = at.planes() * (size.height + 2 * kernel::SHARED_ROWS - 1);
  constexpr int span = 4 * lanes;
  const int roomy = tuning::level_two_bytes / static_cast<int>(sizeof(float) * rows) / span * span;
  const int width = even_width(at, std::clamp(roomy, 2 * span, 2048), span);
  // Each tile filters its repeated rows again.
  const Size tile = quick_tile(at, balanced_tile(at, width, size.height - 1), work,
                               row_taps.empty() ? kernel::SHARED_ROWS : 4 * size.height);
  Launch launch = for_workers(at, tile, rows * (width + lanes + round_up(size.width - 1, lanes) + 1), raw_bytes(own));
  launch.defines += fmt::format("#define ROW_LANES {}\n", row_lanes(at));
  add_pass(at, {.file = "strips/convolve.cl",
                .tables = {raw_bytes(taps), raw_bytes(row_taps)},
                .rows_read = at.rows_read(size),
                .work_per_pixel = work,
                .general = launch});
}

}  // namespace

void add_convolve(const Placement& at, const Weights& weights) {
  add_taps(at, size_of(weights), tap_columns(weights), {});
}

void add_convolve(const Placement& at, const Factors& factors) {
  const Weights folded = Weights::centred(row_lanes(at), divide_up(factors.size().width, row_lanes(at)), factors.row);
  add_taps(at, factors.size(), tap_columns(as_column(factors.column)), tap_columns(folded, 3));
}

}  // namespace clview::strips
