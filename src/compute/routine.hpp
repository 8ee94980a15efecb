#pragma once

#include <string>
#include <vector>

#include "compute/method.hpp"

namespace clview {

// Each built-in kernel, by its file's name under kernels/, with the methods that use it. The commonest come first.
// clang-format off
#define CLVIEW_BUILT_IN_ROUTINES(ROUTINE) \
  ROUTINE(resample, direct, tiled) \
  ROUTINE(gathered_resample, strips) \
  ROUTINE(dense_patch, tiled) \
  ROUTINE(window, strips) \
  ROUTINE(separable, tiled) \
  ROUTINE(fixed_blur, strips) \
  ROUTINE(reduce, tiled) \
  ROUTINE(reduce_rows, strips) \
  ROUTINE(enlarge, tiled, strips) \
  ROUTINE(dense, tiled) \
  ROUTINE(convert, direct, tiled, strips) \
  ROUTINE(running_sum, tiled) \
  ROUTINE(fft, strips) \
  ROUTINE(box, strips) \
  ROUTINE(waves, strips) \
  ROUTINE(running_waves, tiled) \
  ROUTINE(taps, direct, tiled, strips) \
  ROUTINE(prefix_sum, tiled) \
  ROUTINE(cubic, tiled) \
  ROUTINE(histogram, direct, tiled, strips) \
  ROUTINE(channel_mix, direct, tiled, strips)
// clang-format on

#define CLVIEW_ENUMERATOR(name, ...) name,
enum class Routine {
  CLVIEW_BUILT_IN_ROUTINES(CLVIEW_ENUMERATOR) custom,
  copy,  // between a buffer and an image
};
#undef CLVIEW_ENUMERATOR

std::vector<Routine> routines_of(Method method);
std::string file_of(Routine routine);

}  // namespace clview
