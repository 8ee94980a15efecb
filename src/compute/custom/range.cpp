// A kernel's global size, its work groups and their local memory.
#include <algorithm>

#include "compute/custom/rules.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

constexpr std::size_t widest_group = 256;
// Drivers keep a little local memory for themselves, and align each argument.
constexpr std::size_t local_bytes_kept_back = 256;

Extent extent_of(const std::vector<int>& sides) {
  return {static_cast<std::size_t>(sides.front()), static_cast<std::size_t>(sides.size() > 1 ? sides[1] : 1)};
}

void choose_group(Binder& binder) {
  BoundKernel& kernel = binder.kernel;
  const DeviceLimits& device = binder.request.device;
  const Extent required = binder.limits.required_group;
  kernel.group = required;
  if (const Value* group = binder.setting("group"); group != nullptr && *group != Value("auto")) {
    kernel.group = extent_of(binder.evaluator().counts("group", *group, 2, {1, 1e6}));
    if (required[0] != 0 && required != kernel.group) {
      throw UsageError("group={} is not the {} that kernel {} requires", fmt::join(kernel.group, "x"),
                       fmt::join(required, "x"), kernel.name);
    }
  }
  const auto [across, down] = kernel.group;
  // Not the kernel's own limit, which NVIDIA's driver understates.
  if (across * down > device.work_group_size || across > device.work_item_sizes[0] ||
      down > device.work_item_sizes[1]) {
    throw Error("a group of {}x{} is past this device's limit of {} items", across, down, device.work_group_size);
  }
  // A driver may choose another group for each launch, which this kernel would notice.
  if (across == 0 && kernel.queries == RangeQueries::groups) {
    kernel.group = {std::min({widest_group, device.work_item_sizes[0], binder.limits.largest_group}), 1};
    while (kernel.range[0] % kernel.group[0] != 0) --kernel.group[0];
  }
}

}  // namespace

bool uses_two_dimensions(const Binder& binder) {
  for (const Definition* definition : binder.code) {
    const Tokens body = definition->body;
    for (std::size_t i = 0; i < body.size(); ++i) {
      const bool asks = body[i] == "get_global_id" || body[i] == "get_group_id";
      if (asks && (i + 3 >= body.size() || body[i + 2] != "0" || body[i + 3] != ")")) return true;
    }
  }
  return !mentions(binder.code, {"get_global_id", "get_group_id"});
}

void choose_range(Binder& binder) {
  BoundKernel& kernel = binder.kernel;
  kernel.queries = range_queries(binder.code);
  kernel.largest_group = binder.limits.largest_group;
  if (const Value* range = binder.setting("range")) {
    const std::vector<int> sides = binder.evaluator().counts("range", *range, 2, {1, 1e9});
    kernel.dimensions = static_cast<int>(sides.size());
    kernel.range = extent_of(sides);
  } else if (uses_two_dimensions(binder)) {
    kernel.range = extent_of({kernel.output.width, kernel.output.height});
  } else {
    kernel.dimensions = 1;
    kernel.range = {kernel.output.pixels(), 1};
  }
  choose_group(binder);
  if (kernel.dimensions == 1 && kernel.group[1] > 1)
    throw UsageError("kernel {} has one dimension, so its group is one number, as in group=256", kernel.name);
  for (int axis = 0; axis < 2 && kernel.group[0] != 0; ++axis)
    kernel.range[axis] = round_up(static_cast<int>(kernel.range[axis]), static_cast<int>(kernel.group[axis]));
}

void bind_local_memory(Binder& binder) {
  std::vector<std::pair<BoundArgument*, std::size_t>> sharing;  // with the size of an element
  const std::size_t limit = binder.request.device.local_memory;
  std::size_t& used = binder.limits.local_bytes;
  const auto give = [&](BoundArgument& argument, std::size_t length, std::size_t element_bytes) {
    argument.role = Role::local;
    argument.values = {static_cast<double>(length * element_bytes)};
    argument.description = fmt::format("{} elements", length);
    used += length * element_bytes;
  };
  for (BoundArgument& argument : binder.kernel.arguments) {
    if (!argument.is_pointer() || argument.declared.address_space != CL_KERNEL_ARG_ADDRESS_LOCAL) continue;
    const Value* length = binder.given(argument);
    if (length == nullptr) {
      sharing.emplace_back(&argument, argument.type ? argument.type->bytes() : 1);
    } else if (argument.type) {
      give(argument, binder.evaluator().counts(argument.declared.name, *length, 1, {1, 1e9}).front(),
           argument.type->bytes());
    } else {
      argument.description = "the size of its elements is not known; leave its length out";
    }
  }
  const std::size_t free = limit - std::min(limit, used + local_bytes_kept_back * (sharing.size() + 1));
  for (const auto& [argument, element_bytes] : sharing)
    give(*argument, std::max<std::size_t>(free / sharing.size() / element_bytes, 1), element_bytes);
  if (used > limit) {
    throw Error("kernel {} needs {} bytes of local memory, past this device's limit of {}", binder.kernel.name, used,
                limit);
  }
}

}  // namespace clview
