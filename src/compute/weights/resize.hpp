#pragma once

#include <vector>

#include "common/arguments.h"
#include "core/filters/operation.hpp"

namespace clview {

// The weights that resize one axis. Each target pixel's reach starts and ends no earlier than the one before.
struct AxisWeights {
  std::vector<kernel::Reach> reaches;
  std::vector<float> weights;

  // The most source pixels that so many neighbouring target pixels need, counted from each multiple of that.
  [[nodiscard]] int longest_span(int targets) const;
  // The same weights for blocks of target pixels. A block has one for each of its pixels at each source pixel.
  [[nodiscard]] AxisWeights in_blocks(int block) const;
};

AxisWeights resize_weights(int from, int to, Interpolation interpolation);

}  // namespace clview
