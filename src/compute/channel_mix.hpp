#pragma once

#include <vector>

#include "core/filters/operation.hpp"

namespace clview {

// A convolution with three grids, as kernels/channel_mix.cl takes it.
std::vector<float> channel_mix_constants(const Convolution& convolution);

}  // namespace clview
