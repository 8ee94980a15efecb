#include "compute/plan/plan.hpp"

#include <algorithm>

#include "compute/plan/lowering.hpp"

namespace clview {
namespace {

std::string first_obstacle(const Plan& plan, const DeviceLimits& limits) {
  std::vector<Surface> surfaces = plan.surfaces;
  for (const Pass& pass : plan.passes) {
    if (!std::holds_alternative<CustomPass>(pass.work)) continue;
    // In the end, its kernels get images.
    surfaces[pass.target].storage.memory = Memory::image;
    for (const int input : pass.inputs) surfaces[input].storage.memory = Memory::image;
  }
  for (const Surface& surface : surfaces) {
    if (std::string problem = obstacle(surface.storage, limits); !problem.empty()) return problem;
  }
  return {};
}

bool has_long_loops(const Pass& pass) {
  const auto* built_in = std::get_if<BuiltIn>(&pass.work);
  return built_in != nullptr && built_in->routine.work_per_pixel > 128 * 128;
}

bool prefers_buffers(const Pass& pass) {
  const auto* built_in = std::get_if<BuiltIn>(&pass.work);
  return built_in != nullptr && built_in->routine.prefers_buffers;
}

}  // namespace

std::string obstacle(const Storage& surface, const DeviceLimits& limits) {
  const auto [width, height] = surface.size;
  if (surface.memory == Memory::image &&
      (std::cmp_greater(width, limits.image_width) || std::cmp_greater(height, limits.image_height))) {
    return fmt::format(
        "{}x{} is past this device's limit of {}x{} for images; only built-in filters under "
        "--method auto or strips go beyond it",
        width, height, limits.image_width, limits.image_height);
  }
  if (surface.bytes() + slack_bytes > limits.allocation) {
    return fmt::format("{}x{} needs {} MB in one piece, past this device's limit of {} MB; try another --device", width,
                       height, surface.bytes() >> 20, limits.allocation >> 20);
  }
  return {};
}

Plan make_plan(const ImageInfo& source, const Job& job, const DeviceTraits& device, const LoadOptions& options) {
  // A CPU driver with no vectors of its own spreads work items over the lanes instead, as a GPU does.
  const Method preferred = device.kind == DeviceKind::cpu && device.float_lanes > 1 ? Method::strips : Method::tiled;
  const Method method = job.method == Method::automatic ? preferred : job.method;
  // Buffers hold three channels, and take a GPU less time to write. But only a few routines are quick without a
  // sampler.
  if (method == Method::tiled && device.kind == DeviceKind::gpu && !options.rgba_result) {
    Plan plan = lower_chain(source, job, device, options, method, Memory::buffer);
    if (std::ranges::all_of(plan.passes, prefers_buffers) && first_obstacle(plan, device.limits).empty()) return plan;
  }
  Plan plan =
      lower_chain(source, job, device, options, method, method == Method::strips ? Memory::buffer : Memory::image);
  // Past the largest image, the same tiles are read from buffers.
  if (job.method == Method::automatic && plan.memory == Memory::image && !first_obstacle(plan, device.limits).empty())
    plan = lower_chain(source, job, device, options, method, Memory::buffer);
  if (const std::string problem = first_obstacle(plan, device.limits); !problem.empty()) throw Error("{}", problem);

  if (!device.limits.long_loops && (method == Method::strips || std::ranges::any_of(plan.passes, has_long_loops))) {
    throw Error("{} cuts long loops short, so it cannot run strips or a footprint past 128x128; try another --device",
                device.name);
  }
  return plan;
}

}  // namespace clview
