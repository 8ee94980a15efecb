#include "compute/custom/launch.hpp"

#include <algorithm>
#include <bit>

#include "compute/run/step.hpp"

namespace clview {
namespace {

// On a CPU, a group is too little to time.
constexpr std::size_t groups_for_a_launch = 16;
// Of one dimension and no group. A CPU driver compiles again for each group that it chooses, so these stay alike.
constexpr std::size_t items_in_a_unit = 4096;

std::size_t unit_length(const BoundKernel& bound) {
  const std::size_t stated = bound.group[bound.dimensions - 1];
  return stated != 0 ? stated : bound.dimensions == 1 ? items_in_a_unit : 1;
}

}  // namespace

Workload workload_of(const BoundKernel& bound, const void* program, const DeviceTraits& device) {
  // A slider can change the cost of a pixel by any factor.
  std::size_t key =
      std::hash<const void*>()(program) + std::hash<std::string>()(bound.name) + bound.group[0] * 1024 + bound.group[1];
  for (const BoundArgument& argument : bound.arguments) {
    for (const double value : argument.values) key = 31 * key + std::hash<double>()(value);
  }
  const std::size_t busy = busy_items(device) * (device.kind == DeviceKind::cpu ? groups_for_a_launch : 1);
  const std::size_t items = unit_length(bound) * (bound.dimensions == 2 ? bound.range[0] : 1);
  return {.key = key,
          .units = divide_up(static_cast<int>(bound.range[bound.dimensions - 1]), static_cast<int>(unit_length(bound))),
          .work_per_unit = static_cast<double>(items),
          .fewest_units = static_cast<int>((busy + items - 1) / items),
          .even = false};
}

// Some GPU drivers take a group that divides the range, which for a prime is one item. A kernel that cannot tell gets a
// good group instead, and more launches for what is left over. NVIDIA's own choice measured quicker than that.
Extent usual_group(const BoundKernel& bound, const Device& device) {
  const bool chooses_well = device.kind == DeviceKind::cpu || device.platform_name == "NVIDIA CUDA";
  if (bound.group[0] != 0 || bound.queries != RangeQueries::none || chooses_well) return bound.group;
  const std::size_t items = std::bit_floor(std::min<std::size_t>(bound.largest_group, 256));
  const Extent good = bound.dimensions == 1 || items < 32 ? Extent{items, 1} : Extent{32, items / 32};
  return bound.range[0] % good[0] == 0 ? Extent{} : good;
}

void launch_units(const Session& session, const cl::Kernel& kernel, const BoundKernel& bound, bool sees_whole_range,
                  int first, int end, std::vector<cl::Event>& events) {
  const int axis = bound.dimensions - 1;
  const auto enqueue = [&](Extent from, Extent to, Extent group) {
    if (from[0] == to[0] || from[1] == to[1]) return;
    const auto sized = [&](Extent extent, std::size_t third) {
      if (sees_whole_range) return cl::NDRange(extent[0], extent[1], third);
      return axis == 0 ? cl::NDRange(extent[0]) : cl::NDRange(extent[0], extent[1]);
    };
    session.queue().enqueueNDRangeKernel(
        kernel, sized(from, 2 * bound.range[axis] + axis), sized({to[0] - from[0], to[1] - from[1]}, 1),
        group[0] == 0 ? cl::NullRange : sized(group, 1), nullptr, &events.emplace_back());
  };
  Extent from{};
  Extent to = bound.range;
  from[axis] = first * unit_length(bound);
  to[axis] = std::min(end * unit_length(bound), to[axis]);
  const Extent group = usual_group(bound, session.device());
  if (group == bound.group) return enqueue(from, to, group);
  const Extent even{to[0] - (to[0] - from[0]) % group[0], to[1] - (to[1] - from[1]) % group[1]};
  enqueue(from, even, group);
  enqueue({even[0], from[1]}, to, {});
  enqueue({from[0], even[1]}, {even[0], to[1]}, {});
}

}  // namespace clview
