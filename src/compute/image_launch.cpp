// Launch shapes for direct and tiled. The numbers were tuned on an NVIDIA H100.
#include <fmt/core.h>

#include <algorithm>

#include "compute/launch.hpp"
#include "compute/pyramid.hpp"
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
  
  int run = general_run;
  bool unrolled = false;
};

// Drivers keep a little for themselves.
std::size_t usable_local_memory(const DeviceLimits& limits) {
  return limits.local_memory - std::min<std::size_t>(limits.local_memory, 1024);
}

std::size_t separable_bytes(int tile_width, int lines) { return sizeof(cl_float4) * (tile_width + 1) * lines; }

// Patches are loaded in strips of four rows: see tiled/patch.h.
std::size_t patch_bytes(int pitch, int rows) { return sizeof(cl_uint2) * pitch * round_up(rows, 4); }

Extent cover(const kernel::Surface& area, int columns, int rows) {
  return {static_cast<std::size_t>(divide_up(area.width, columns)),
          static_cast<std::size_t>(divide_up(area.height, rows))};
}

// The whole window if it is short, else the equal parts that need the least padding.
int specialised_run(int length) {
  if (length <= tune("LONGEST_RUN", longest_run)) return length;
  return kernel::WEIGHT_PADDING;
}

void share_tiles(Launch& launch, int width, int height, Extent group) {
  launch.arguments.tile_width = width;
  launch.arguments.tile_height = height;
  launch.items = cover(launch.arguments.target, width, height);
  launch.counts_groups = true;
  launch.group = group;
}

Blocking shape_dense(Launch& launch, bool patch, bool specialised) {
  kernel::Arguments& arguments = launch.arguments;
  const int cells = arguments.window_width * arguments.window_height;
  Blocking blocking{.rows = 8, .run = patch ? 4 : general_run};
  if (specialised) {
    blocking.rows = tune("ROWS", cells > 9 ? 16 : 8);
    blocking.run = specialised_run(arguments.window_height);
    blocking.unrolled = tune("UNROLLED", cells <= 49);
  }
  launch.items = cover(arguments.target, 1, blocking.rows);
  if (!patch) return blocking;
  const int width = tune("PW", 32), height = tune("PH", cells > 9 ? 64 : 32);
  share_tiles(launch, width, height, {static_cast<std::size_t>(width), static_cast<std::size_t>(height / blocking.rows)});
  arguments.patch_pitch = width + arguments.window_width - 1;
  launch.local_bytes = patch_bytes(arguments.patch_pitch, height + round_up(arguments.window_height, blocking.run) - 1);
  return blocking;
}

Blocking shape_reduce(Launch& launch) {
  const int columns = tune("RC", 128), rows = tune("RR", 8);
  share_tiles(launch, columns / launch.arguments.scale - 2, rows, {static_cast<std::size_t>(columns), 1});
  launch.local_bytes = sizeof(cl_float4) * (columns + 1) * rows;
  return {.rows = rows};
}

Blocking shape_separable(Launch& launch, const DeviceLimits& limits, bool specialised) {
  kernel::Arguments& arguments = launch.arguments;
  Blocking blocking{.rows = specialised ? tune("SEP_ROWS", separable_rows) : separable_rows};
  if (specialised && arguments.window_width == arguments.window_height)
    blocking.run = specialised_run(arguments.window_height);
  const int halo = round_up(arguments.window_height, blocking.run) - 1;
  const int lines = tune("SEP_LINES", separable_lines);
  int width = tune("SEP_WIDTH", halo < 16 && arguments.half_tile == 0 ? 8 : 16);
  if (separable_bytes(width, lines) > usable_local_memory(limits)) width = blocking.rows;
  share_tiles(launch, width, (lines - halo) / blocking.rows * blocking.rows, {static_cast<std::size_t>(tune("SEP_GROUP", lines)), 1});
  launch.local_bytes = separable_bytes(width, arguments.tile_height + halo) / (arguments.half_tile != 0 ? 2 : 1);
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
  const int side = tune("CUBIC_TILE", cubic_tile);
  share_tiles(launch, side, side, {8, 16});
  // A turned square spans up to the root of two times its side, and the taps add four.
  const int span = side * 1415 / 1000 + 5;
  launch.arguments.patch_pitch = tune("CUBIC_PITCH", span + 2);
  launch.local_bytes = patch_bytes(launch.arguments.patch_pitch, span);
  return {.rows = tune("CUBIC_ROWS", 2)};
}

Blocking shape(Launch& launch, Routine routine, Method method, const DeviceLimits& limits, bool specialised) {
  if (routine == Routine::dense || routine == Routine::dense_patch) return shape_dense(launch, routine == Routine::dense_patch, specialised);
  if (routine == Routine::reduce) return shape_reduce(launch);
  if (routine == Routine::separable) return shape_separable(launch, limits, specialised);
  if (routine == Routine::running_sum) return shape_running_sum(launch);
  if (routine == Routine::cubic) return shape_cubic(launch);
  Blocking blocking{.rows = method == Method::direct || routine == Routine::channel_mix ? 1 : tune("BLOCK_ROWS", 4)};
  if (routine == Routine::enlarge) blocking.rows = tune("ENLARGE_ROWS", largest_scale);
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
  CLVIEW_KNOWN(scale);
  CLVIEW_KNOWN(half_tile);
  CLVIEW_KNOWN(source_is_opaque);
  CLVIEW_KNOWN(tile_width);
  CLVIEW_KNOWN(patch_pitch);
  if (routine != Routine::running_sum) CLVIEW_KNOWN(tile_height);
  if (finish.original_gain == 0) CLVIEW_KNOWN(finish.original_gain);
  if (finish.bias == 0) CLVIEW_KNOWN(finish.bias);
  if (finish.gain == 1) CLVIEW_KNOWN(finish.gain);
  // The sampler tells the other borders apart.
  if (arguments.border < kernel::BORDER_BLACK) {
    text += " args.border = BORDER_CLAMP;";
  } else {
    CLVIEW_KNOWN(border);
  }
  if (routine == Routine::dense || routine == Routine::dense_patch || routine == Routine::separable) {
    CLVIEW_KNOWN(window_width);
    CLVIEW_KNOWN(window_height);
  }
#undef CLVIEW_KNOWN
  return text;
}

}  // namespace

// What OpenCL promises, and those kernels are sized for.
bool patch_fits(const DeviceLimits& limits) { return limits.local_memory >= 32768; }

bool separable_fits(const DeviceLimits& limits, int window_height) {
  return window_height <= tune("FUSED_TO", 65) &&
         separable_bytes(separable_rows, separable_lines) <= usable_local_memory(limits);
}

Launch image_launch(const Pass& pass, Method method, const Device& device, bool specialised) {
  Launch launch{.arguments = pass.arguments, .group = {32, 4}};
  // Writing to an integer image clamps to full scale, which is all that an opaque pixel needs.
  kernel::Finish& finish = launch.arguments.finish;
  if (pass.arguments.target.depth != kernel::DEPTH_F32 && finish.filters_alpha == 0 && finish.unpremultiplies == 0 && finish.reads_original == 0) finish.clamps = 0;
  const Blocking blocking = shape(launch, pass.routine, method, device.limits, specialised);
  if (pass.routine != Routine::separable && pass.routine != Routine::reduce)
    launch.group = {static_cast<std::size_t>(tune("GX", launch.group[0])),
                    static_cast<std::size_t>(tune("GY", launch.group[1]))};
  std::string text = fmt::format("#define ROWS {}\n#define RUN {}\n#define UNROLLED {:d}\n",
                                 blocking.rows, blocking.run, blocking.unrolled);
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
