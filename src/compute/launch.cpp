#include "compute/launch.hpp"

#include <algorithm>

namespace clview {

std::vector<Routine> routines_of(Method method) {
  using enum Routine;
  if (method == Method::direct) return {resample, taps, convert, histogram, channel_mix};
  if (method == Method::strips) {
    return {gathered_resample, window,      fixed_blur, reduce_rows, enlarge, convert, fft, box, waves,
            histogram,         channel_mix, taps};
  }
  return {resample,    dense_patch, separable,  reduce, enlarge,   dense,      convert,
          running_sum, taps,        prefix_sum, cubic,  histogram, channel_mix};
}

std::string file_of(Routine routine) {
  constexpr std::array names{"convert",     "enlarge",    "channel_mix", "histogram",         "taps",
                             "resample",    "cubic",      "dense",       "dense_patch",       "separable",
                             "running_sum", "prefix_sum", "reduce",      "gathered_resample", "window",
                             "fixed_blur",  "box",        "fft",         "reduce_rows",       "waves"};
  return std::string(names.at(static_cast<int>(routine))) + ".cl";
}

Extent fit_group(Extent group, const DeviceLimits& limits, std::size_t kernel_limit) {
  for (int axis = 0; axis < 2; ++axis) group[axis] = std::min(group[axis], limits.work_item_sizes[axis]);
  const std::size_t most = std::max<std::size_t>(std::min(limits.work_group_size, kernel_limit), 1);
  while (group[0] * group[1] > most) group[group[1] > 1 ? 1 : 0] /= 2;
  return group;
}

}  // namespace clview
