#include <cmath>

#include "compute/routines/shapes.hpp"
#include "compute/weights/tables.hpp"

namespace clview::strips {
namespace {

// The valid part of a square.
Size yield_of(int side, Size footprint) {
  return {(side - footprint.width + 1) / lanes * lanes, side - footprint.height + 1};
}

struct Choice {
  int side = 0;  // 0 if summing the taps is quickest
  double work = 0;
};

Choice quickest_square(Size footprint, int taps, Size target) {
  // A narrow picture is summed in whole vectors all the same.
  Choice best{.work = 1.0 * round_up(target.width, lanes) * target.height * taps};
  for (int side = 64; side <= 512; side *= 2) {
    const Size yield = yield_of(side, footprint);
    if (yield.width <= 0 || yield.height <= 0) continue;
    const double tiles = divide_up(target.width, yield.width) * divide_up(target.height, 2 * yield.height) + 0.5;
    const double work = tiles * 2 * side * side * tuning::taps_for_a_butterfly * std::log2(side);
    if (work < best.work) best = {side, work};
  }
  return best;
}

}  // namespace

bool add_fft(const Placement& at, const Weights& weights) {
  const Size size = size_of(weights);
  const auto [side, work] = quickest_square(size, count_taps(weights), at.target_size());
  if (side == 0) return false;
  const std::vector<kernel::Tap> taps = tap_list(weights);
  const kernel::TapList own{
      .footprint = at.footprint(size), .taps = static_cast<int>(taps.size()), .transform_size = side};
  const Size yield = yield_of(side, size);
  // A line, one transposed panel, the weights' spectrum, and a square for each plane.
  const int scratch = 4 * (side + lanes) + 2 * (side + 1) * (lanes + (1 + at.planes()) * side);
  add_pass(at, {.file = "strips/fft.cl",
                .tables = {raw_bytes(taps), raw_bytes(twiddles(side))},
                .rows_read = at.rows_read(size),
                .work_per_pixel = work / static_cast<double>(at.target_size().pixels()),
                .general = for_workers(at, {yield.width, 2 * yield.height}, scratch, raw_bytes(own))});
  return true;
}

}  // namespace clview::strips
