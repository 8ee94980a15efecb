#include <cmath>

#include "compute/routines/shapes.hpp"
#include "compute/weights/tables.hpp"

namespace clview::tiled {
namespace {

std::size_t tile_bytes(Size tile, int halo, bool half_tile) {
  return std::size_t{half_tile ? 8U : 16U} * (tile.width + 1) * (tile.height + halo);
}

bool fits(const Placement& at, int height, bool half_tile) {
  if (height <= tuning::longest_run) return tiles_fit(at.device().limits);
  const int halo = round_up(height, kernel::WEIGHT_PADDING) - 1;
  return at.occupancy() == Occupancy::thumbnail &&
         has_room(at, tile_bytes(tuning::separable_thumbnail_tile, halo, half_tile));
}

Launch shape(const Placement& at, const kernel::Separable& own, bool specialised) {
  const bool half_tile = own.half_tile != 0;
  const bool full = at.occupancy() == Occupancy::full;
  const bool wide = own.footprint.width > tuning::longest_run && half_tile;
  const int rows = !specialised ? 8 : !full ? 4 : wide ? 16 : 8;
  const int run = run_length(own.footprint.height, specialised);
  const int halo = round_up(own.footprint.height, run) - 1;
  Size tile = at.occupancy() == Occupancy::thumbnail ? tuning::separable_thumbnail_tile : Size{16, 64};
  if (full) {
    tile.height = (tuning::separable_lines - halo) / rows * rows;
    // The wider tile costs floats their occupancy, which only a tall footprint repays.
    if (!half_tile && (halo < 16 || !has_room(at, tile_bytes(tile, halo, false)))) tile.width = 8;
  }
  Launch launch = in_tiles(at, tile, extent(full ? tuning::separable_lines : 256, 1), rows, raw_bytes(own));
  launch.defines +=
      fmt::format("#define RUN {}\n#define ROW_RUN {}\n", run, run_length(own.footprint.width, specialised));
  launch.known += CLVIEW_KNOWN(own.footprint.width) + CLVIEW_KNOWN(own.footprint.height) + CLVIEW_KNOWN(own.half_tile);
  launch.local_bytes = tile_bytes(tile, halo, half_tile);
  return launch;
}

}  // namespace

bool add_separable(const Placement& at, const Factors& factors) {
  const Size size = factors.size();
  const bool half_tile = at.input.depth() == Depth::u8 &&
                         half_precision * magnitude(factors.row) * magnitude(factors.column) <= at.tolerance / 4;
  // Weights are padded with zeros, and zero times infinity is not zero.
  if (!std::isfinite(at.input.peak) || !fits(at, size.height, half_tile)) return false;
  const kernel::Separable own{at.footprint(size), half_tile};
  Routine routine{.file = "tiled/separable.cl",
                  .tables = {raw_bytes(padded_columns(as_column(factors.row))),
                             raw_bytes(padded_columns(as_column(factors.column)))},
                  .work_per_pixel = 2.0 * size.width + size.height,
                  .reads_per_pixel = tuning::separable_read_cost * (size.width + 7) / 8.0 * (1 + size.height / 100.0)};
  set_launches(routine, at, [&](bool specialised) { return shape(at, own, specialised); });
  add_pass(at, std::move(routine));
  return true;
}

}  // namespace clview::tiled
