#include "compute/routines/shapes.hpp"
#include "compute/weights/tables.hpp"

namespace clview::tiled {
namespace {

constexpr int panel_columns = 4;

struct Squares {
  int side = 0;  // 0 if summing the taps is quickest
  Size tile;
  int tiles = 0;
  double work = 0;
};

std::size_t line_bytes(int side) { return 2 * sizeof(float) * (side + side / 16 + 4); }

Squares quickest_squares(const Placement& at, const Weights& weights) {
  const Size target = at.target_size();
  const int taps =
      suits_dense(at, weights) ? weights.width * weights.height : tuning::cells_for_a_lone_tap * count_taps(weights);
  Squares best{.work = static_cast<double>(target.pixels()) * taps};
  for (int side = 256; side <= 1024 && has_room(at, panel_columns * line_bytes(side)); side *= 2) {
    if (side < std::max(weights.width, weights.height)) continue;
    const int across = divide_up(target.width, side - weights.width + 1);
    const int down = divide_up(target.height, side - weights.height + 1);
    const Size tile{divide_up(target.width, across), divide_up(target.height, down)};
    // The weights take a square too, and five launches cost as much as a picture that just fills the GPU.
    const double points = (divide_up(across * down, 2) + 0.5) * side * (side + 2 * tile.height + weights.height) / 3;
    const double work =
        (points + static_cast<double>(at.device().limits.busy_pixels)) * tuning::taps_for_a_transformed_point;
    if (work < best.work)
      best = {side, tile, divide_up(target.width, tile.width) * divide_up(target.height, tile.height), work};
  }
  return best;
}

}  // namespace

bool add_fft(const Placement& at, const Weights& weights) {
  const Squares squares = quickest_squares(at, weights);
  const int side = squares.side;
  if (side == 0) return false;
  const std::size_t square_bytes = 2 * sizeof(float) * side * side;
  const std::size_t room =
      std::min<std::size_t>(tuning::most_scratch_bytes, at.device().limits.allocation / 2) / square_bytes;
  if (room <= static_cast<std::size_t>(at.planes())) return false;
  const int batch = std::min(static_cast<int>(room - 1) / at.planes(), divide_up(squares.tiles, 2));

  const auto add_stage = [&](int stage, int first_tile, Extent groups, int lines, std::vector<float> table = {}) {
    const kernel::Fourier own{at.footprint(size_of(weights)), stage, first_tile,
                              std::min(first_tile + 2 * batch, squares.tiles)};
    Launch launch = in_tiles(at, squares.tile, extent(lines * side / 16, 1), 1, raw_bytes(own));
    launch.items = groups;
    launch.known = CLVIEW_KNOWN(own.stage);
    launch.local_bytes = lines * line_bytes(side);
    launch.defines +=
        fmt::format("#define SIZE {}\n#define COLUMNS {:d}\n#define WEIGHTS_ONLY {:d}\n#define INVERSE {:d}\n", side,
                    stage == kernel::WEIGHT_COLUMNS || stage == kernel::FILTER_COLUMNS, stage == kernel::WEIGHT_COLUMNS,
                    stage == kernel::INVERSE_ROWS);
    Routine routine{.file = "tiled/fft.cl",
                    .tables = {raw_bytes(twiddles(side)), raw_bytes(table)},
                    .work_per_pixel = tuning::taps_for_a_transformed_point / 3 * side *
                                      static_cast<double>(groups[0] * groups[1]) /
                                      static_cast<double>(at.target_size().pixels()),
                    .shared_bytes = 512 + (1 + batch * at.planes()) * square_bytes};
    set_launches(routine, at, launch);
    add_pass(at, std::move(routine));
  };
  std::vector<float> scaled;
  for (const double weight : weights.values) scaled.push_back(static_cast<float>(weight / side / side));
  add_stage(kernel::WEIGHT_ROWS, 0, extent(weights.height, 1), 1, std::move(scaled));
  add_stage(kernel::WEIGHT_COLUMNS, 0, extent(side / panel_columns, 1), panel_columns);
  for (int first = 0; first < squares.tiles; first += 2 * batch) {
    const int pairs = std::min(batch, divide_up(squares.tiles - first, 2));
    add_stage(kernel::FORWARD_ROWS, first, extent(squares.tile.height + weights.height - 1, pairs), at.planes());
    add_stage(kernel::FILTER_COLUMNS, first, extent(side / panel_columns, pairs * at.planes()), panel_columns);
    add_stage(kernel::INVERSE_ROWS, first, extent(squares.tile.height, pairs), at.planes());
  }
  return true;
}

}  // namespace clview::tiled
