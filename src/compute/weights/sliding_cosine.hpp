#pragma once

#include <optional>
#include <vector>

#include "common/arguments.h"

namespace clview {

// Symmetric taps as a constant plus a few cosines, for kernels/common/sliding_cosine.h. Nothing unless, with its
// constants rounded to float, it misses the taps by no more than tolerance in all.
std::optional<kernel::Sliding> fit_cosines(const std::vector<double>& taps, double tolerance);

}  // namespace clview
