#include <algorithm>
#include "compute/routines/shapes.hpp"

namespace clview::direct {

void add_extremes(const Placement& at, kernel::Ranking own, const std::vector<int>& lengths) {
  own.steps = static_cast<int>(lengths.size());
  const int longest = std::ranges::max(lengths);
  const double reads = own.steps * longest;
  Routine routine{
      .file = "direct/extremes.cl", .tables = {raw_bytes(lengths)}, .work_per_pixel = reads, .reads_per_pixel = reads};
  set_launches(routine, at, [&](bool specialised) {
    const int rows = at.method() == Method::direct || !specialised ? 1 : longest > 8 ? 8 : 4;
    Launch launch = in_columns(at, rows, raw_bytes(own));
    if (own.along_rows != 0) launch.items = extent(at.target_size().height, divide_up(at.target_size().width, rows));
    launch.known = CLVIEW_KNOWN(own.bits) + CLVIEW_KNOWN(own.greatest) + CLVIEW_KNOWN(own.along_rows);
    return launch;
  });
  add_pass(at, std::move(routine));
}

}  // namespace clview::direct
