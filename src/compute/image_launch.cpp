// Launch shapes for direct and tiled. The numbers were tuned on an NVIDIA H100.
#include <fmt/format.h>

#include <algorithm>

#include "compute/launch.hpp"
#include "compute/weights/factors.hpp"
#include "compute/weights/pyramid.hpp"

namespace clview {
namespace {

constexpr int general_run = 8;
constexpr int longest_run = 47;
constexpr int separable_lines = 128;
constexpr Size thumbnail_tile{16, 32};

// The least that OpenCL allows a full device, and what the tiles here are sized for.
constexpr std::size_t promised_local_memory = 32768;

// Drivers keep a little for themselves.
bool has_room(const DeviceLimits& limits, std::size_t local_bytes) { return local_bytes + 1024 <= limits.local_memory; }

// How a kernel's loops are blocked: see tiled/slide.h.
struct Blocking {
  int rows = 8;
  int run = general_run;
  int row_run = general_run;
  bool unrolled = false;
};

// Patches are loaded in strips of four rows: see tiled/patch.h.
std::size_t patch_bytes(int pitch, int rows) { return sizeof(cl_uint2) * pitch * round_up(rows, 4); }

Extent extent(int x, int y) { return {static_cast<std::size_t>(x), static_cast<std::size_t>(y)}; }

Extent cover(const kernel::Surface& area, int columns, int rows) {
  return extent(divide_up(area.width, columns), divide_up(area.height, rows));
}

int specialised_run(int length) { return length <= longest_run ? length : int{kernel::WEIGHT_PADDING}; }

void share_tiles(Launch& launch, int width, int height, Extent group) {
  launch.arguments.tile_width = width;
  launch.arguments.tile_height = height;
  launch.items = cover(launch.arguments.target, width, height);
  launch.counts_groups = true;
  launch.group = group;
}

Blocking shape_dense(Launch& launch, Fill fill, bool patch, bool specialised) {
  kernel::Arguments& arguments = launch.arguments;
  const int cells = arguments.window_width * arguments.window_height;
  int rows = arguments.sums_in_parts != 0 ? 12 : 16;  // that registers hold
  Size tile{32, 64};
  if (fill == Fill::thumbnail) {
    rows = patch ? 2 : 4;
    tile = {32, 16};
  } else if (cells <= 9) {
    rows = 4;
    tile = {64, 32};
  } else if (fill == Fill::small) {
    rows = 8;
    tile = {32, 32};
  }
  Blocking blocking{.run = patch ? 4 : general_run};
  if (specialised) blocking = {.rows = rows, .run = specialised_run(arguments.window_height), .unrolled = cells <= 25};
  launch.items = cover(arguments.target, 1, blocking.rows);
  if (!patch) return blocking;
  share_tiles(launch, tile.width, tile.height, extent(tile.width, tile.height / blocking.rows));
  arguments.patch_pitch = tile.width + arguments.window_width - 1;
  launch.local_bytes =
      patch_bytes(arguments.patch_pitch, tile.height + round_up(arguments.window_height, blocking.run) - 1);
  return blocking;
}

std::size_t separable_bytes(Size tile, int halo, bool half_tile) {
  return (half_tile ? sizeof(cl_uint2) : sizeof(cl_float4)) * (tile.width + 1) * (tile.height + halo);
}

Blocking shape_separable(Launch& launch, Fill fill, const DeviceLimits& limits, bool specialised) {
  const kernel::Arguments& arguments = launch.arguments;
  const bool half_tile = arguments.half_tile != 0;
  Blocking blocking;
  if (specialised) {
    blocking = {.rows = fill != Fill::full                                  ? 4
                        : arguments.window_width > longest_run && half_tile ? 16
                                                                            : 8,
                .run = specialised_run(arguments.window_height),
                .row_run = specialised_run(arguments.window_width)};
  }
  const int halo = round_up(arguments.window_height, blocking.run) - 1;
  Size tile = fill == Fill::thumbnail ? thumbnail_tile : Size{16, 64};
  if (fill == Fill::full) {
    tile.height = (separable_lines - halo) / blocking.rows * blocking.rows;
    // The wider tile costs floats their occupancy, which only a tall window repays.
    if (!half_tile && (halo < 16 || !has_room(limits, separable_bytes(tile, halo, false)))) tile.width = 8;
  }
  share_tiles(launch, tile.width, tile.height, extent(fill == Fill::full ? separable_lines : 256, 1));
  launch.local_bytes = separable_bytes(tile, halo, half_tile);
  return blocking;
}

Blocking shape_reduce(Launch& launch) {
  constexpr int columns = 128;
  const Blocking blocking;
  share_tiles(launch, columns / launch.arguments.scale - 2, blocking.rows, extent(columns, 1));
  launch.local_bytes = sizeof(cl_float4) * (columns + 1) * blocking.rows;
  return blocking;
}

bool is_running(Routine routine) { return routine == Routine::running_sum || routine == Routine::running_waves; }

// Longer stretches spend less on filling the window, and leave fewer work items.
Blocking shape_running(Launch& launch, const DeviceLimits& limits) {
  kernel::Arguments& arguments = launch.arguments;
  const int length = std::max(arguments.window_width, arguments.window_height);
  const std::size_t pixels = Size{arguments.target.width, arguments.target.height}.pixels();
  const std::size_t busy_items = limits.busy_pixels / 9 + 1;
  const std::size_t stretch = std::min<std::size_t>(pixels / busy_items + 1, std::clamp(length, 32, 256));
  arguments.tile_height = round_up(static_cast<int>(stretch), 8);
  launch.group = {32, 1};
  kernel::Surface area = arguments.target;
  if (arguments.along_rows != 0) std::swap(area.width, area.height);
  launch.items = cover(area, 1, arguments.tile_height);
  return {};
}

Blocking shape_prefix_sum(Launch& launch) {
  launch.items = extent(launch.arguments.target.height, 1);
  launch.group = {32, 1};
  return {.rows = 16};
}

Blocking shape_cubic(Launch& launch, Fill fill) {
  constexpr int side = 32;
  // A turned square spans up to the root of two times its side, and the taps add four.
  constexpr int span = side * 1415 / 1000 + 5;
  share_tiles(launch, side, side, fill == Fill::full ? extent(8, 16) : extent(16, 32));
  launch.arguments.patch_pitch = span + 2;  // the fewest clashes between memory banks, over all angles
  launch.local_bytes = patch_bytes(launch.arguments.patch_pitch, span);
  return {.rows = 1};
}

Blocking shape(Launch& launch, Routine routine, Method method, const DeviceLimits& limits, bool specialised) {
  using enum Routine;
  const Fill fill = fill_of({launch.arguments.target.width, launch.arguments.target.height}, limits);
  if (routine == dense || routine == dense_patch) return shape_dense(launch, fill, routine == dense_patch, specialised);
  if (routine == separable) return shape_separable(launch, fill, limits, specialised);
  if (routine == reduce) return shape_reduce(launch);
  if (is_running(routine)) return shape_running(launch, limits);
  if (routine == prefix_sum) return shape_prefix_sum(launch);
  if (routine == cubic) return shape_cubic(launch, fill);
  Blocking blocking{.rows = routine == resample ? 8 : 4};
  if (method == Method::direct || routine == channel_mix) blocking.rows = 1;
  if (routine == enlarge) blocking.rows = largest_scale;
  if (routine == histogram) blocking.rows = 32;
  launch.items = cover(launch.arguments.target, 1, blocking.rows);
  return blocking;
}

// Assignments for KNOWN_ARGUMENTS. Sizes of pictures, angles and weights stay free, so one build serves them all.
std::string known_arguments(const kernel::Arguments& arguments, Routine routine) {
  std::string text;
#define CLVIEW_KNOWN(field) text += fmt::format(" args." #field " = {};", arguments.field)
  const kernel::Finish& finish = arguments.finish;
  CLVIEW_KNOWN(finish.filters_alpha);
  CLVIEW_KNOWN(finish.reads_original);
  CLVIEW_KNOWN(finish.clamps);
  CLVIEW_KNOWN(finish.unpremultiplies);
  CLVIEW_KNOWN(sampling);
  CLVIEW_KNOWN(source_is_opaque);
  CLVIEW_KNOWN(from_premultiplied);
  CLVIEW_KNOWN(curve);
  CLVIEW_KNOWN(grays);
  CLVIEW_KNOWN(to_premultiplied);
  CLVIEW_KNOWN(along_rows);
  CLVIEW_KNOWN(scale);
  CLVIEW_KNOWN(half_tile);
  CLVIEW_KNOWN(sums_in_parts);
  CLVIEW_KNOWN(tile_width);
  CLVIEW_KNOWN(patch_pitch);
  if (!is_running(routine)) CLVIEW_KNOWN(tile_height);
  if (finish.original_gain == 0) CLVIEW_KNOWN(finish.original_gain);
  if (finish.bias == 0) CLVIEW_KNOWN(finish.bias);
  if (finish.gain == 1) CLVIEW_KNOWN(finish.gain);
  if (routine == Routine::dense || routine == Routine::dense_patch || routine == Routine::separable) {
    CLVIEW_KNOWN(window_width);
    CLVIEW_KNOWN(window_height);
  }
#undef CLVIEW_KNOWN
  // The sampler tells clamp, mirror and wrap apart.
  const int border = arguments.border < kernel::BORDER_BLACK ? kernel::BORDER_CLAMP : arguments.border;
  return text + fmt::format(" args.border = {};", border);
}

}  // namespace

Fill fill_of(Size picture, const DeviceLimits& limits) {
  if (picture.pixels() >= limits.busy_pixels) return Fill::full;
  return 3 * picture.pixels() < limits.busy_pixels ? Fill::thumbnail : Fill::small;
}

bool tiles_fit(const DeviceLimits& limits) { return limits.local_memory >= promised_local_memory; }

bool separable_fits(const DeviceLimits& limits, Fill fill, int window_height, bool half_tile) {
  if (window_height <= longest_run) return tiles_fit(limits);
  const int halo = round_up(window_height, kernel::WEIGHT_PADDING) - 1;
  return fill == Fill::thumbnail && has_room(limits, separable_bytes(thumbnail_tile, halo, half_tile));
}

Launch image_launch(const Pass& pass, Method method, const Device& device, bool specialised) {
  Launch launch{.arguments = pass.arguments, .group = {32, 4}};
  // Writing to an integer image clamps to full scale, which is all that an opaque pixel needs.
  kernel::Finish& finish = launch.arguments.finish;
  if (pass.arguments.target.depth != kernel::DEPTH_F32 && finish.filters_alpha == 0 && finish.reads_original == 0)
    finish.clamps = 0;

  const Blocking blocking = shape(launch, pass.routine, method, device.limits, specialised);
  std::string text = fmt::format("#define ROWS {}\n#define RUN {}\n#define ROW_RUN {}\n#define UNROLLED {:d}\n",
                                 blocking.rows, blocking.run, blocking.row_run, blocking.unrolled);
  if (specialised) {
    text += fmt::format("#define KNOWN_ARGUMENTS{}\n", known_arguments(launch.arguments, pass.routine));
    if (pass.constants.size() * sizeof(float) <= device.limits.constant_memory / 2)
      text += "#define WEIGHTS constant\n";
  }
  launch.program = {std::move(text), file_of(pass.routine), !specialised};
  return launch;
}

}  // namespace clview
