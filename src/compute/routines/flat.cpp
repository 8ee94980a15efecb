// The descriptor of tiled/flat.cl and strips/flat.cl, which share common/flat.h.
#include "compute/routines/shapes.hpp"

namespace clview {
namespace {

bool suits_flat(const Placement& at, Size footprint, int largest_side) {
  const Storage source = at.source_storage();
  const bool device_suits =
      at.method() == Method::strips
          ? at.device().has_clang_vectors
          : at.method() == Method::tiled && at.device().kind == DeviceKind::gpu && source.format.channels != 4;
  return device_suits && takes_samples_as_stored(at) && footprint.width == footprint.height &&
         footprint.width % 2 == 1 && footprint.width >= 3 && footprint.width <= largest_side;
}

// A GPU reads four bytes as quickly as one, if they are aligned.
int samples_in_a_word(const Placement& at, kernel::Footprint footprint) {
  const Storage source = at.source_storage();
  const int samples = 4 * source.format.channels / static_cast<int>(source.format.pixel_bytes());
  const bool aligned = source.size.width % samples == 0 && at.target_size().width == source.size.width &&
                       footprint.left == -(footprint.width / 2);
  // A wider footprint's words would not fit in registers.
  return aligned && footprint.width <= 5 ? samples : 1;
}

// A separable filter's weights are a row and then a column. Erode and dilate have none.
enum class FlatFilter { grid, separable, ranks };

void add_flat_pass(const Placement& at, FlatFilter kind, int side, std::string defines,
                   const std::vector<double>& weights) {
  const PixelFormat format = at.source_storage().format;
  const bool in_strips = at.method() == Method::strips;
  const bool ranks = kind == FlatFilter::ranks;
  // Only these GPUs are known to multiply subnormal floats at full speed.
  const bool subnormals = at.device().matrix_units && format.depth != Depth::f32 && !in_strips;
  std::vector<float> table(ranks ? side * side : 0);
  for (const double weight : weights) table.push_back(static_cast<float>(weight));
  // Each sample meets one weight of the first `side` in a separable filter, and one of them all in any other.
  for (float& weight : std::span(table).first(!subnormals ? 0 : kind == FlatFilter::separable ? side : table.size()))
    weight *= 0x1p90F;

  const kernel::Footprint footprint = at.footprint({side, side});
  const RawBytes own = raw_bytes(footprint);
  const bool waits_on_memory = side == 3 && (format.depth == Depth::f32 || ranks);
  const int lanes = in_strips ? 1 : samples_in_a_word(at, footprint);
  const int rows = in_strips ? (waits_on_memory ? 4 : 8) : lanes == 1 ? 12 : 8;
  Launch launch = in_columns(at, rows, own);
  if (in_strips) {
    Size tile = balanced_tile(at, at.target_size().width, 0);
    tile.height = round_up(tile.height, rows);
    launch = for_workers(at, tile, kernel::FLAT_PITCH * (2 * rows + side), own);
    defines += fmt::format("#define ROWS {}\n", rows);
  } else {
    launch.items[0] = launch.items[0] * format.channels / lanes;
    launch.group = extent(128, 1);
    defines += fmt::format("#define CHANNELS {}\n#define WORD {}\n#define SUBNORMALS {:d}\n", format.channels, lanes,
                           subnormals);
  }
  launch.defines += defines + fmt::format("#define SIDE {}\n#define DEPTH {}\n", side, static_cast<int>(format.depth));
  add_pass(at, {.file = in_strips ? "strips/flat.cl" : "tiled/flat.cl",
                .tables = {raw_bytes(table)},
                .rows_read = at.rows_read({side, side}),
                .work_per_pixel = 1.0 * side * side,
                .prefers_buffers = true,
                .general = launch});
}

// Rows that lie a multiple of `bytes` apart fight over the same few lines of a CPU's cache.
bool rows_clash(const Placement& at, std::size_t bytes) {
  const Storage source = at.source_storage();
  return at.method() == Method::strips && (source.size.width * source.format.pixel_bytes() + 16) % bytes <= 32;
}

bool sums_suit_flat(const Placement& at, int side) {
  return sums_samples_as_stored(at) && !rows_clash(at, side > 3 ? 2048 : 4096);
}

}  // namespace

bool add_flat(const Placement& at, const Weights& weights) {
  if (!suits_flat(at, size_of(weights), tuning::largest_flat_grid) || !sums_suit_flat(at, weights.width)) return false;
  std::vector<double> columns;
  for (int x = 0; x < weights.width; ++x) {
    for (int y = 0; y < weights.height; ++y) columns.push_back(weights.at(x, y));
  }
  add_flat_pass(at, FlatFilter::grid, weights.width, "", columns);
  return true;
}

bool add_flat(const Placement& at, const Factors& factors) {
  const int longest = at.method() == Method::strips ? tuning::longest_flat_blur_on_strips : tuning::longest_flat_blur;
  // A GPU's sampler fetches a whole pixel of bytes at once, which tiled/separable.cl gains more from.
  if (at.method() == Method::tiled && at.reads_bytes() && at.planes() > 1) return false;
  if (!suits_flat(at, factors.size(), longest) || !sums_suit_flat(at, factors.size().width)) return false;
  std::vector<double> both = factors.row;
  both.append_range(factors.column);
  add_flat_pass(at, FlatFilter::separable, factors.size().width, "#define SEPARABLE 1\n", both);
  return true;
}

bool add_flat(const Placement& at, const RankFilter& filter) {
  if (filter.rank == RankFilter::Rank::median || rows_clash(at, 4096) ||
      !suits_flat(at, {filter.side(), filter.side()}, tuning::largest_flat_grid))
    return false;
  add_flat_pass(at, FlatFilter::ranks, filter.side(),
                fmt::format("#define RANKS 1\n#define GREATEST {:d}\n#define DISC {:d}\n#define SEPARABLE !DISC\n",
                            filter.rank == RankFilter::Rank::greatest, filter.disc),
                {});
  return true;
}

}  // namespace clview
