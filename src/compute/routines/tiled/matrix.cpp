#include <algorithm>
#include <cmath>

#include "compute/routines/shapes.hpp"

namespace clview::tiled {
namespace {

constexpr int warp_lanes = 32;
constexpr int most_chunks = 4;

int chunks_for(int weights) { return std::max(divide_up(weights + 15, 16), 2); }

double largest_of(const std::vector<double>& weights) {
  return std::abs(std::ranges::max(weights, {}, [](double weight) { return std::abs(weight); }));
}

std::uint16_t to_half(double value) {
  const int exponent = value == 0 ? -14 : std::max(std::ilogb(value), -14);
  return static_cast<std::uint16_t>((value < 0 ? 0x8000 : 0) + ((exponent + 14) << 10) +
                                    std::lround(std::ldexp(std::abs(value), 10 - exponent)));
}

// Each lane's eight halves for each chunk. offset(quad, place in the quad, which half) is their weight's in chunk 0.
void add_bands(std::vector<std::uint16_t>& bands, std::span<const double> weights, double largest, int chunks,
               const auto& offset) {
  for (int i = 0; i < chunks * warp_lanes * 8; ++i) {
    const int index = 16 * (i / 8 / warp_lanes) + offset(i / 32 % 8, i / 8 % 4, i % 8);
    bands.push_back(index >= 0 && index < std::ssize(weights) ? to_half(weights[index] / largest) : 0);
  }
}

int offset_along_a_row(int quad, int place, int half) {
  return place + 4 * (half / 4 * 2 + half % 2) - (quad + half / 2 % 2 * 8);
}

// Each rounding to a half is a share of the value, so with no subtraction it stays a share of the result.
bool applies(const Placement& at, Size size, double gain, bool negative, int roundings) {
  const bool only_adds = !negative && at.epilogue.original_gain == 0 && at.epilogue.bias >= 0;
  const bool precise = roundings * half_precision * gain <= at.tolerance ||
                       (only_adds && at.linear_light && at.input.has_srgb_colours());
  return at.device().matrix_units && at.input.depth() == Depth::u8 && precise && gain > 0 &&
         at.occupancy() != Occupancy::thumbnail && chunks_for(std::max(size.width, size.height)) <= most_chunks;
}

void add_bands_pass(const Placement& at, const std::vector<std::uint16_t>& bands, const kernel::Banded& own,
                    Launch launch, double reads) {
  launch.own = raw_bytes(own);
  launch.defines += fmt::format("#define PLANES {}\n", at.planes());
  Routine routine{.file = "tiled/matrix.cl",
                  .tables = {raw_bytes(bands)},
                  .work_per_pixel = 4.0 * own.footprint.height,
                  .reads_per_pixel = reads};
  set_launches(routine, at, launch, CLVIEW_KNOWN(own.footprint.width) + CLVIEW_KNOWN(own.footprint.height));
  add_pass(at, std::move(routine));
}

}  // namespace

bool add_matrix(const Placement& at, const Weights& weights) {
  if (count_taps(weights) < tuning::fewest_matrix_cells ||
      !applies(at, size_of(weights), magnitude(weights.values), std::ranges::min(weights.values) < 0, 2))
    return false;
  const int chunks = chunks_for(weights.width);
  const int blocks = chunks == 3 ? 5 : 4;
  const auto bytes = [&](int rows) {
    return std::size_t{32} * ((blocks + chunks - 1) | 1) * at.planes() * (rows + weights.height - 1);
  };
  int rows = 32;
  while (rows > 0 && !has_room(at, bytes(rows))) rows -= 8;
  if (rows < 16) return false;

  const double largest = largest_of(weights.values);
  std::vector<std::uint16_t> bands;
  for (int y = 0; y < weights.height; ++y) {
    add_bands(bands, std::span(weights.values).subspan(std::size_t{1} * y * weights.width, weights.width), largest,
              chunks, offset_along_a_row);
  }
  Launch launch = in_tiles(at, {16 * blocks, rows}, extent(warp_lanes * rows / 8, 1), 1, {});
  launch.defines += fmt::format("#define CHUNKS {}\n#define BLOCKS {}\n", chunks, blocks);
  launch.local_bytes = bytes(rows);
  add_bands_pass(at, bands, {at.footprint(size_of(weights)), static_cast<float>(largest)}, launch, 3);
  return true;
}

bool add_matrix(const Placement& at, const Factors& factors) {
  const Size size = factors.size();
  const bool negative = std::min(std::ranges::min(factors.row), std::ranges::min(factors.column)) < 0;
  if (std::max(size.width, size.height) < tuning::shortest_matrix_blur ||
      !applies(at, size, magnitude(factors.row) * magnitude(factors.column), negative, 4))
    return false;
  const int chunks = chunks_for(std::max(size.width, size.height));
  const int blocks = chunks == 2 ? 2 : 1;
  const int warps = 4 / blocks;
  std::vector<std::uint16_t> bands;
  add_bands(bands, factors.row, largest_of(factors.row), chunks, offset_along_a_row);
  add_bands(bands, factors.column, largest_of(factors.column), chunks, [](int quad, int place, int half) {
    constexpr std::array row_of{0, 2, 1, 3, 4, 6, 5, 7};
    return half / 2 % 2 * 8 + 2 * place + half % 2 - (half / 4 * 8 + row_of[quad]);
  });
  Launch launch = in_tiles(at, {16 * blocks * warps, at.occupancy() == Occupancy::full ? 128 : 32},
                           extent(warp_lanes * warps, 1), 1, {});
  launch.defines += fmt::format("#define SEPARABLE 1\n#define CHUNKS {}\n#define BLOCKS {}\n", chunks, blocks);
  add_bands_pass(at, bands,
                 {at.footprint(size), static_cast<float>(largest_of(factors.row) * largest_of(factors.column))}, launch,
                 3);
  return true;
}

}  // namespace clview::tiled
