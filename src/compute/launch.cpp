#include "compute/launch.hpp"

#include <algorithm>

namespace clview {

Extent fit_group(Extent group, const DeviceLimits& limits, std::size_t kernel_limit) {
  for (int axis = 0; axis < 2; ++axis) group[axis] = std::min(group[axis], limits.work_item_sizes[axis]);
  const std::size_t most = std::max<std::size_t>(std::min(limits.work_group_size, kernel_limit), 1);
  while (group[0] * group[1] > most) group[group[1] > 1 ? 1 : 0] /= 2;
  return group;
}

}  // namespace clview
