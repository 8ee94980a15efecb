// Launch shapes for strips. Scratch sizes mirror the layouts in kernels/strips.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "compute/launch.hpp"
#include "compute/weights/factors.hpp"

namespace clview {
namespace {

constexpr int lanes = 16;
constexpr int block_rows = 16;
constexpr int widest_span = 4 * lanes;
constexpr int tiles_per_worker = 8;
constexpr int ring_bytes = 20000;
constexpr double tap_cost_of_a_butterfly = 8;  // for each pixel, in multiples of one tap
constexpr std::size_t most_scratch_bytes = std::size_t{256} << 20;

// The valid part of an FFT square.
Size transform_yield(int size, int window_width, int window_height) {
  return {(size - window_width + 1) / lanes * lanes, size - window_height + 1};
}

// The width of the fewest equal tiles that are no wider than `most`, before rounding up to whole steps.
int even_width(const kernel::Arguments& arguments, int most, int step = lanes) {
  const int width = arguments.target.width;
  return round_up(divide_up(width, divide_up(width, most)), step);
}

// The tallest tiles that still give every worker several, unless their repeated rows would outweigh that.
int balanced_height(const kernel::Arguments& arguments, int workers, int repeated_rows) {
  const int across = divide_up(arguments.target.width, arguments.tile_width);
  const int height = arguments.target.height;
  const int fewest_bands = divide_up(workers, across);
  const int bands = std::max(
      fewest_bands, std::min(divide_up(tiles_per_worker * workers, across), height / (16 * repeated_rows + 16)));
  return divide_up(height, round_up(bands, across % workers == 0 ? 1 : fewest_bands));
}

void shape_window(kernel::Arguments& arguments, int workers) {
  const int halo = round_up(arguments.window_width - 1, lanes);
  // As wide as keeps the ring in the first-level cache.
  const int roomy = ring_bytes / (12 * (arguments.window_height + 1));
  arguments.tile_width = even_width(arguments, std::clamp(roomy, 128, 2048), widest_span);
  arguments.tile_height = balanced_height(arguments, workers, arguments.window_height - 1);
  arguments.scratch_floats = 4 * (arguments.tile_width + std::max(halo, lanes)) * (arguments.window_height + 2);
}

void shape_box(kernel::Arguments& arguments, int workers) {
  arguments.tile_width = even_width(arguments, 1024 + 4 * arguments.window_width);
  // Rounding errors build up down a tile, so it ends before they matter.
  arguments.tile_height = std::min(balanced_height(arguments, workers, arguments.window_height / 2), 4096);
  arguments.scratch_floats = 12 * (arguments.tile_width + 3 * round_up(arguments.window_width, lanes));
}

void shape_reduce(kernel::Arguments& arguments, int workers) {
  arguments.tile_width = even_width(arguments, 4096 / arguments.scale);
  arguments.tile_height = balanced_height(arguments, workers, 2);
  arguments.scratch_floats = 12 * (arguments.tile_width + 3 * lanes) * arguments.scale;
}

// Tiles end before rounding errors build up along them.
void shape_waves(kernel::Arguments& arguments, int workers) {
  const int length = std::max(arguments.window_width, arguments.window_height);
  const int longest = std::max(2048, 2 * length);
  if (arguments.along_rows != 0) {
    arguments.tile_width = even_width(arguments, longest);
    arguments.tile_height = lanes;
  } else {
    arguments.tile_width = 128;
    arguments.tile_height = std::min(balanced_height(arguments, workers, length), longest);
  }
  arguments.scratch_floats = 5 * lanes * (arguments.tile_width + round_up(arguments.window_width, lanes));
}

void shape_fft(kernel::Arguments& arguments) {
  const int size = arguments.transform_size;
  const Size yield = transform_yield(size, arguments.window_width, arguments.window_height);
  arguments.tile_width = yield.width;
  arguments.tile_height = 2 * yield.height;
  arguments.scratch_floats = 2 * (size + 1) * (lanes + 5 * size);
}

}  // namespace

int transform_size(int window_width, int window_height, int taps, Size target) {
  int best = 0;
  double least = static_cast<double>(target.pixels()) * taps;
  for (int size = smallest_transform; size <= 512; size *= 2) {
    const Size yield = transform_yield(size, window_width, window_height);
    if (yield.width <= 0 || yield.height <= 0) continue;
    const double tiles = divide_up(target.width, yield.width) * divide_up(target.height, 2 * yield.height) + 0.5;
    const double cost = tiles * 2 * size * size * tap_cost_of_a_butterfly * std::log2(size);
    if (cost < least) std::tie(best, least) = std::pair(size, cost);
  }
  return best;
}

Launch strips_launch(const Pass& pass, const Device& device) {
  Launch launch{.arguments = pass.arguments};
  kernel::Arguments& arguments = launch.arguments;
  // A GPU runs many work items on each compute unit.
  int workers = static_cast<int>(device.compute_units) * (device.kind == DeviceKind::gpu ? 8 : 1);
  if (pass.routine == Routine::window) {
    shape_window(arguments, workers);
  } else if (pass.routine == Routine::fixed_blur) {
    arguments.tile_width = arguments.target.width;
    arguments.tile_height = balanced_height(arguments, workers, 1);
    arguments.scratch_floats = 2 * (round_up(arguments.source.width, lanes) + 4 * lanes);
  } else if (pass.routine == Routine::box) {
    shape_box(arguments, workers);
  } else if (pass.routine == Routine::waves) {
    shape_waves(arguments, workers);
  } else if (pass.routine == Routine::fft) {
    shape_fft(arguments);
  } else if (pass.routine == Routine::reduce_rows) {
    shape_reduce(arguments, workers);
  } else if (pass.routine == Routine::gathered_resample) {
    // A squarish tile reads a compact patch at any angle.
    arguments.tile_width = 256;
    arguments.tile_height = std::min(round_up(balanced_height(arguments, workers, 0), block_rows), 128);
    arguments.scratch_floats = (16 * block_rows + 4 * lanes) * lanes;
  } else {
    arguments.tile_width = 8192;
    arguments.tile_height = 2 * block_rows;
  }
  const std::size_t worker_bytes = sizeof(float) * arguments.scratch_floats;
  const int tiles = divide_up(arguments.target.width, arguments.tile_width) *
                    divide_up(arguments.target.height, arguments.tile_height);
  const std::size_t affordable = std::min(most_scratch_bytes, device.limits.allocation / 2) / (worker_bytes + 1);
  launch.items = {std::clamp<std::size_t>(affordable, 1, std::min(workers, tiles)), 1};
  launch.scratch_bytes = sizeof(float) * lanes + launch.items[0] * worker_bytes;

  const int rows = pass.routine == Routine::enlarge || pass.routine == Routine::gathered_resample ? block_rows : 1;
  const int block = device.float_lanes >= lanes ? widest_span / lanes : 1;
  launch.program = {fmt::format("#define STRIPS 1\n#define ROWS {}\n#define BLOCK {}\n", rows, block),
                    file_of(pass.routine), true};
  return launch;
}

}  // namespace clview
