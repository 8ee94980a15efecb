// Launch shapes for direct and tiled. The numbers were tuned on an NVIDIA H100.
#include <fmt/core.h>

#include <algorithm>

#include "compute/launch.hpp"
#include "compute/tune.hpp"
#include "compute/window.hpp"

namespace clview {
namespace {

constexpr int general_run = 8;
constexpr int longest_run = 48;
constexpr int separable_rows = 8;
constexpr int separable_lines = 128;
constexpr int cubic_tile = 32;

// How a kernel's loops are blocked: see tiled/slide.h.
struct Blocking {
  int rows = 1;
  int columns = 1;
  int run = general_run;
  bool unrolled = false;
};

// Drivers keep a little for themselves.
std::size_t usable_local_memory(const DeviceLimits& limits) {
  return limits.local_memory - std::min<std::size_t>(limits.local_memory, 1024);
}

std::size_t separable_bytes(int tile_width, int lines) { return sizeof(cl_float4) * (tile_width + 1) * lines; }

// A turned square spans up to the root of two times its side, and the taps add four.
int cubic_patch_side() { return tune("CUBIC_TILE", cubic_tile) * 1415 / 1000 + 5; }
int cubic_patch_pitch() { return tune("CUBIC_PITCH", cubic_patch_side() | 1); }
std::size_t cubic_bytes() { return sizeof(cl_uint2) * cubic_patch_side() * cubic_patch_pitch(); }

Extent cover(const kernel::Surface& area, int columns, int rows) {
  return {static_cast<std::size_t>(divide_up(area.width, columns)),
          static_cast<std::size_t>(divide_up(area.height, rows))};
}

// The whole window if it is short, else the equal parts that need the least padding.
int specialised_run(int length) {
  if (length <= tune("LONGEST_RUN", longest_run)) return length;
  return kernel::WEIGHT_PADDING;
}

Blocking shape_dense(Launch& launch, bool specialised) {
  const kernel::Arguments& arguments = launch.arguments;
  const int cells = arguments.window_width * arguments.window_height;
  Blocking blocking{.rows = 8};
  if (specialised) {
    blocking.rows = tune("ROWS", cells > 25 ? 16 : 8);
    blocking.columns = tune("COLUMNS", 1);
    blocking.run = specialised_run(arguments.window_height);
    blocking.unrolled = tune("UNROLLED", cells <= 49);
  }
  launch.items = cover(arguments.target, blocking.columns, blocking.rows);
  return blocking;
}

Blocking shape_separable(Launch& launch, const DeviceLimits& limits, bool specialised) {
  kernel::Arguments& arguments = launch.arguments;
  Blocking blocking{.rows = specialised ? tune("SEP_ROWS", separable_rows) : separable_rows};
  if (specialised && arguments.window_width == arguments.window_height)
    blocking.run = specialised_run(arguments.window_height);
  const int halo = round_up(arguments.window_height, blocking.run) - 1;
  const int lines = tune("SEP_LINES", separable_lines);
  arguments.tile_width = tune("SEP_WIDTH", 16);
  if (separable_bytes(arguments.tile_width, lines) > usable_local_memory(limits)) arguments.tile_width = blocking.rows;
  arguments.tile_height = (lines - halo) / blocking.rows * blocking.rows;
  launch.local_bytes = separable_bytes(arguments.tile_width, arguments.tile_height + halo);
  launch.items = cover(arguments.target, arguments.tile_width, arguments.tile_height);
  launch.counts_groups = true;
  launch.group = {static_cast<std::size_t>(tune("SEP_GROUP", lines * arguments.tile_width / blocking.rows)), 1};
  return blocking;
}

// Longer stretches spend less on filling the window, and leave fewer work items.
Blocking shape_running_sum(Launch& launch) {
  kernel::Arguments& arguments = launch.arguments;
  const int length = std::max(arguments.window_width, arguments.window_height);
  arguments.tile_height = tune("STRETCH", std::clamp(round_up(length / 2, 16), 32, 256));
  kernel::Surface area = arguments.target;
  if (arguments.along_rows != 0) std::swap(area.width, area.height);
  launch.items = cover(area, 1, arguments.tile_height);
  return {.rows = tune("SUM_ROWS", 8)};
}

Blocking shape_cubic(Launch& launch) {
  kernel::Arguments& arguments = launch.arguments;
  arguments.tile_width = tune("CUBIC_TILE", cubic_tile);
  arguments.patch_pitch = cubic_patch_pitch();
  launch.local_bytes = cubic_bytes();
  launch.items = cover(arguments.target, arguments.tile_width, arguments.tile_width);
  launch.counts_groups = true;
  launch.group = {16, 16};
  return {};
}

Blocking shape(Launch& launch, Routine routine, Method method, const DeviceLimits& limits, bool specialised) {
  if (routine == Routine::dense) return shape_dense(launch, specialised);
  if (routine == Routine::separable) return shape_separable(launch, limits, specialised);
  if (routine == Routine::running_sum) return shape_running_sum(launch);
  if (routine == Routine::cubic) return shape_cubic(launch);
  Blocking blocking{.rows = method == Method::direct || routine == Routine::channel_mix ? 1 : tune("BLOCK_ROWS", 4)};
  if (routine == Routine::enlarge) blocking.rows = tune("ENLARGE_ROWS", 8);
  if (routine == Routine::histogram) blocking.rows = 32;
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
  CLVIEW_KNOWN(along_rows);
  if (finish.original_gain == 0) CLVIEW_KNOWN(finish.original_gain);
  if (arguments.border != kernel::BORDER_BLACK) text += " args.border = BORDER_CLAMP;";
  if (routine == Routine::dense || routine == Routine::separable) {
    CLVIEW_KNOWN(window_width);
    CLVIEW_KNOWN(window_height);
  }
  if (routine == Routine::separable || routine == Routine::cubic) {
    CLVIEW_KNOWN(tile_width);
    CLVIEW_KNOWN(tile_height);
    CLVIEW_KNOWN(patch_pitch);
  }
#undef CLVIEW_KNOWN
  return text;
}

}  // namespace

bool cubic_fits(const DeviceLimits& limits) {
  return tune("CUBIC_LOCAL", 1) && cubic_bytes() <= usable_local_memory(limits);
}

bool separable_fits(const DeviceLimits& limits, int window_height) {
  return window_height <= tune("FUSED_TO", 65) &&
         separable_bytes(separable_rows, separable_lines) <= usable_local_memory(limits);
}

Launch image_launch(const Pass& pass, Method method, const Device& device, bool specialised) {
  Launch launch{.arguments = pass.arguments, .group = {32, 4}};
  const Blocking blocking = shape(launch, pass.routine, method, device.limits, specialised);
  if (pass.routine != Routine::separable)
    launch.group = {static_cast<std::size_t>(tune("GX", launch.group[0])),
                    static_cast<std::size_t>(tune("GY", launch.group[1]))};
  std::string text = fmt::format("#define ROWS {}\n#define COLUMNS {}\n#define RUN {}\n#define UNROLLED {:d}\n",
                                 blocking.rows, blocking.columns, blocking.run, blocking.unrolled);
  if (tune("VARIANT", 0)) text += fmt::format("#define VARIANT {}\n", tune("VARIANT", 0));
  if (specialised) {
    text += fmt::format("#define KNOWN_ARGUMENTS{}\n", known_arguments(launch.arguments, pass.routine));
    if (pass.constants.size() * sizeof(float) <= device.limits.constant_memory / 2)
      text += "#define WEIGHTS constant\n";
  }
  launch.program = {std::move(text), file_of(pass.routine), !specialised};
  return launch;
}

}  // namespace clview
