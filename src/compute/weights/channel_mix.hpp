#pragma once

#include <vector>

#include "common/arguments.h"
#include "core/filters/operation.hpp"

namespace clview {

// A convolution with three grids, as kernels/common/channel_mix.h takes it.
std::vector<kernel::MixedTap> mixed_taps(const Convolution& convolution);
kernel::ChannelMix channel_mix(const Convolution& convolution, kernel::Footprint footprint);

}  // namespace clview
