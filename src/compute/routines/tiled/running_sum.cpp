#include <algorithm>

#include "compute/routines/shapes.hpp"

namespace clview::tiled {

// Along the rows, and then down the columns.
bool add_running_sum(const Placement& at, Size box) {
  if (std::max(box.width, box.height) < tuning::shortest_running_sum) return false;
  const auto [rows, columns] = at.split_by_axis(at.depth_for_sums(at.output.opaque ? Depth::u8 : Depth::u16));
  const auto add = [](const Placement& part, Size line) {
    const kernel::Sliding own{part.footprint(line), line.width > 1, 1.0F / static_cast<float>(line.pixels())};
    add_running_pass(part, "tiled/running_sum.cl", own, 2);
  };
  add(rows, {box.width, 1});
  add(columns, {1, box.height});
  return true;
}

}  // namespace clview::tiled
