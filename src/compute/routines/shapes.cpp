#include "compute/routines/shapes.hpp"

#include <algorithm>

#include "compute/weights/tables.hpp"

namespace clview {

bool takes_samples_as_stored(const Placement& at) {
  const Storage source = at.source_storage();
  // Such a pass clamps only by storing an integer.
  const bool must_clamp = at.epilogue.clamps != 0 && source.format.depth == Depth::f32;
  return source.memory == Memory::buffer && source.format == at.target_storage().format &&
         source.format.channels != 2 && at.source.steps == 0 && at.target.steps == 0 && at.input.opaque &&
         at.output.opaque && at.epilogue.reads_original == 0 && at.epilogue.layer == 0 && !must_clamp;
}

bool sums_samples_as_stored(const Placement& at) {
  // Zero times infinity is not zero, and a fourth channel would be summed for nothing.
  return takes_samples_as_stored(at) && std::isfinite(at.input.peak) && at.source_storage().format.channels != 4;
}

Launch in_columns(const Placement& at, int rows, RawBytes own) {
  const Size size = at.target_size();
  return {.defines = fmt::format("#define ROWS {}\n", rows),
          .own = std::move(own),
          .items = extent(size.width, divide_up(size.height, rows)),
          .group = {32, 4}};
}

Launch in_tiles(const Placement& at, Size tile, Extent group, int rows, RawBytes own) {
  const Size size = at.target_size();
  Launch launch = in_columns(at, rows, std::move(own));
  launch.tile = tile;
  launch.known = fmt::format(" args.tile_width = {}; args.tile_height = {};", tile.width, tile.height);
  launch.items = extent(divide_up(size.width, tile.width), divide_up(size.height, tile.height));
  launch.counts_groups = true;
  launch.group = group;
  return launch;
}

void set_launches(Routine& routine, const Placement& at, const std::function<Launch(bool)>& shape) {
  routine.general = shape(false);
  if (at.method() == Method::tiled) routine.specialised = shape(true);
}

void set_launches(Routine& routine, const Placement& at, const Launch& launch, const std::string& known) {
  set_launches(routine, at, [&](bool /*specialised*/) { return launch; });
  if (routine.specialised) routine.specialised->known += known;
}

bool tiles_fit(const DeviceLimits& limits) { return limits.local_memory >= 32768; }

int run_length(int weights, bool specialised) {
  if (!specialised) return tuning::general_run;
  return weights <= tuning::longest_run ? weights : int{kernel::WEIGHT_PADDING};
}

// Each term can lose half of the last bit of the sum.
bool sums_in_parts(const Placement& at, const Weights& weights) {
  return count_taps(weights) * float_precision / 4 > at.tolerance / 2;
}

bool suits_dense(const Placement& at, const Weights& weights) {
  return std::isfinite(at.input.peak) &&
         tuning::cells_for_a_lone_tap * count_taps(weights) > weights.width * weights.height;
}

void add_dense_pass(const Placement& at, const Weights& weights, std::string_view file, bool patch) {
  const int cells = weights.width * weights.height;
  kernel::Dense own{at.footprint(size_of(weights)), weights.width > 1 && sums_in_parts(at, weights)};
  int rows = own.sums_in_parts != 0 ? 12 : 16;  // that registers hold
  Size tile{32, 64};
  if (at.occupancy() == Occupancy::thumbnail) {
    rows = patch ? 2 : 4;
    tile = {32, 16};
  } else if (cells <= 9) {
    rows = 4;
    tile = {64, 32};
  } else if (at.occupancy() == Occupancy::small) {
    rows = 8;
    tile = {32, 32};
  }
  if (patch) own.patch_pitch = tile.width + weights.width - 1;

  Routine routine{.file = file,
                  .tables = {raw_bytes(padded_columns(weights))},
                  .work_per_pixel = 1.0 * cells,
                  .reads_per_pixel = weights.width * (weights.height + rows - 1.0) / rows};
  set_launches(routine, at, [&](bool specialised) {
    const int height = specialised ? rows : 8;
    const int run = patch && !specialised ? 4 : run_length(weights.height, specialised);
    Launch launch = patch ? in_tiles(at, tile, extent(tile.width, tile.height / height), height, raw_bytes(own))
                          : in_columns(at, height, raw_bytes(own));
    launch.defines += fmt::format("#define RUN {}\n#define UNROLLED {:d}\n", run,
                                  specialised && cells <= tuning::largest_unrolled_footprint);
    launch.known += CLVIEW_KNOWN(own.footprint.width) + CLVIEW_KNOWN(own.footprint.height) +
                    CLVIEW_KNOWN(own.sums_in_parts) + CLVIEW_KNOWN(own.patch_pitch);
    if (patch) launch.local_bytes = patch_bytes(own.patch_pitch, tile.height + round_up(weights.height, run) - 1);
    return launch;
  });
  add_pass(at, std::move(routine));
}

// Longer stretches spend less on filling the footprint, and leave fewer work items.
void add_running_pass(const Placement& at, std::string_view file, const kernel::Sliding& own, double work_per_step) {
  constexpr int rows = 8;
  const int length = std::max(own.footprint.width, own.footprint.height);
  Size lines = at.target_size();
  const std::size_t busy_items = at.device().limits.busy_pixels / tuning::busy_pixels_per_running_item + 1;
  const std::size_t longest = std::clamp(length, 32, 256);
  const int stretch = round_up(static_cast<int>(std::min(lines.pixels() / busy_items + 1, longest)), rows);
  if (own.along_rows != 0) std::swap(lines.width, lines.height);

  const double steps = 1 + 1.0 * length / stretch;
  Routine routine{.file = file,
                  .work_per_pixel = steps * work_per_step,
                  .reads_per_pixel = tuning::running_read_cost * (steps + 1)};
  set_launches(routine, at, [&](bool specialised) {
    Launch launch = in_columns(at, specialised ? rows : tuning::general_running_rows, raw_bytes(own));
    launch.known = CLVIEW_KNOWN(own.along_rows);
    launch.tile = {1, stretch};
    launch.items = extent(lines.width, divide_up(lines.height, stretch));
    launch.group = {32, 1};
    return launch;
  });
  add_pass(at, std::move(routine));
}

int worker_count(const DeviceTraits& device) {
  return static_cast<int>(device.compute_units) * (device.kind == DeviceKind::gpu ? tuning::workers_per_gpu_unit : 1);
}

int even_width(const Placement& at, int most, int step) {
  const int width = at.target_size().width;
  return round_up(divide_up(width, divide_up(width, most)), step);
}

Size balanced_tile(const Placement& at, int width, int repeated_rows) {
  const int workers = worker_count(at.device());
  const int across = divide_up(at.target_size().width, width);
  const int height = at.target_size().height;
  const int fewest_down = divide_up(workers, across);
  const int down = std::max(
      fewest_down, std::min(divide_up(tuning::tiles_per_worker * workers, across), height / (16 * repeated_rows + 16)));
  return {width, divide_up(height, round_up(down, across % workers == 0 ? 1 : fewest_down))};
}

Size quick_tile(const Placement& at, Size tile, double work_per_pixel, int fewest_rows) {
  const double most =
      tuning::most_work_in_a_tile / (at.device().kind == DeviceKind::gpu ? tuning::gpu_item_slowdown : 1);
  const int rows = std::max(static_cast<int>(most / (work_per_pixel * tile.width)), fewest_rows);
  return {tile.width, std::min(tile.height, round_up(rows, kernel::SHARED_ROWS))};
}

Launch for_workers(const Placement& at, Size tile, int scratch_floats, RawBytes own) {
  // How many vectors a kernel may sum at once, for each of four rows, and keep them all in registers.
  const int block = at.device().float_lanes >= lanes ? 4 : 1;
  return {.defines = fmt::format("#define STRIPS 1\n#define BLOCK {}\n", block),
          .own = std::move(own),
          .tile = tile,
          .items = extent(worker_count(at.device()), 1),
          .scratch_floats = round_up(scratch_floats, lanes)};
}

Launch row_by_row(const Placement& at, RawBytes own) {
  const Size tile{even_width(at, tuning::level_one_bytes / 16), 32};
  return for_workers(at, tile, 4 * (tile.width + lanes), std::move(own));
}

int key_tile_width(const Placement& at, int lines) {
  const auto pixel_bytes = static_cast<int>(at.source_storage().format.pixel_bytes());
  return even_width(at, std::clamp(tuning::level_two_bytes / lines, 1024, 6144) / pixel_bytes, 64);
}

Launch for_keys(const Placement& at, Size tile, const kernel::Ranking& own, int lines) {
  const PixelFormat format = at.source_storage().format;
  const int line_length = round_up((tile.width + own.footprint.width - 1) * format.channels, 64) + 128;
  Launch launch = for_workers(at, tile, lines * line_length * own.bits / 32, raw_bytes(own));
  launch.defines += fmt::format("#define DEPTH {}\n", static_cast<int>(format.depth));
  return launch;
}

}  // namespace clview
