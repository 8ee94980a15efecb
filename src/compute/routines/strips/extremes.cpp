#include "compute/routines/shapes.hpp"

namespace clview::strips {

void add_extremes(const Placement& at, kernel::Ranking own, const RankFilter& filter) {
  std::vector<std::array<int, 2>> stairs;
  for (int across = filter.radius; across >= 0; --across) {
    if (const int down = filter.reach_at(across); stairs.empty() || down > stairs.back()[1])
      stairs.push_back({across, down});
  }
  own.steps = static_cast<int>(stairs.size());
  const int side = filter.side();
  const double work = row_work + (filter.disc ? 2 * side : 0);
  const Size tile = balanced_tile(at, std::max(key_tile_width(at, side + 2), 2 * side), side - 1);
  Launch launch = for_keys(at, quick_tile(at, tile, work, side), own, side + 2);
  launch.defines += fmt::format("#define GREATEST {}\n", own.greatest);
  add_pass(at, {.file = "strips/extremes.cl",
                .tables = {raw_bytes(stairs)},
                .rows_read = at.rows_read({side, side}),
                .work_per_pixel = work,
                .general = launch});
}

}  // namespace clview::strips
