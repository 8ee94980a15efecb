#include "compute/plan/plan.hpp"

#include <algorithm>

#include "compute/plan/lowering.hpp"
#include "system/error.hpp"

namespace clview {

std::string obstacle(const Storage& surface, const DeviceLimits& limits) {
  const auto [width, height] = surface.size;
  if (surface.memory == Memory::image &&
      (std::cmp_greater(width, limits.image_width) || std::cmp_greater(height, limits.image_height))) {
    return fmt::format(
        "{}x{} is past this device's limit of {}x{} for images; only built-in filters under "
        "--method auto or strips go beyond it",
        width, height, limits.image_width, limits.image_height);
  }
  if (surface.bytes() > limits.allocation) {
    return fmt::format("{}x{} needs {} MB in one piece, past this device's limit of {} MB; try another --device", width,
                       height, surface.bytes() >> 20, limits.allocation >> 20);
  }
  return {};
}

kernel::Surface describe(const Storage& surface) {
  const auto [width, height] = surface.size;
  return {width, height, static_cast<int>(surface.depth), 1.0F / static_cast<float>(width),
          1.0F / static_cast<float>(height)};
}

int Plan::add_surface(Size size, Depth depth) {
  surfaces.push_back({size, depth, method == Method::strips ? Memory::buffer : Memory::image});
  return static_cast<int>(surfaces.size()) - 1;
}

Pass Plan::make_pass(Routine routine, int source, int target) const {
  Pass pass{.routine = routine, .source = source, .original = source, .target = target};
  pass.arguments.source = pass.arguments.original = describe(surfaces[source]);
  pass.arguments.target = describe(surfaces[target]);
  pass.arguments.end_row = pass.arguments.target.height;
  pass.arguments.finish = {.gain = 1, .filters_alpha = 1};
  return pass;
}

Plan make_plan(const ImageInfo& source, const Chain& chain, const ChainSettings& settings, Method method,
               const Device& device) {
  // A CPU driver with no vectors of its own spreads work items over the lanes instead, as a GPU does.
  const Method preferred = device.kind == DeviceKind::cpu && device.float_lanes > 1 ? Method::strips : Method::tiled;
  Plan plan = lower_chain(source, chain, settings, method == Method::automatic ? preferred : method, device);
  const auto first_obstacle = [&] {
    for (const Storage& surface : plan.surfaces) {
      if (std::string problem = obstacle(surface, device.limits); !problem.empty()) return problem;
    }
    return std::string();
  };
  std::string problem = first_obstacle();
  if (!problem.empty() && method == Method::automatic && plan.method != Method::strips) {
    plan = lower_chain(source, chain, settings, Method::strips, device);
    problem = first_obstacle();
  }
  if (!problem.empty()) throw Error("{}", problem);
  const auto loops_long = [&](const Pass& pass) {
    const kernel::Arguments& arguments = pass.arguments;
    return plan.method == Method::strips || arguments.window_width * arguments.window_height > 128 * 128;
  };
  if (!device.limits.long_loops && std::any_of(plan.passes.begin(), plan.passes.end(), loops_long)) {
    throw Error("{} cuts long loops short, so it cannot run strips or a window past 128x128; try another --device",
                device.name);
  }
  return plan;
}

}  // namespace clview
