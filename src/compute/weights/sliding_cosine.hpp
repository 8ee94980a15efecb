#pragma once

#include <optional>
#include <vector>

#include "common/arguments.h"

namespace clview {

// Symmetric taps as a constant plus a few cosines, for kernels/strips/waves.cl. Nothing unless, with its constants
// rounded to float, it misses the taps by no more than tolerance in all.
std::optional<kernel::Waves> fit_waves(const std::vector<double>& taps, double tolerance);

}  // namespace clview
