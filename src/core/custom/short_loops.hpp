#pragma once

#include <cstddef>
#include <vector>

#include "core/filters/operation.hpp"

namespace clview {

// The offsets of the `for` loops that plainly take only a few steps, such as those over a small footprint. Unrolling
// them all stays quick to compile. A source that unrolls for itself has none.
std::vector<std::size_t> short_loops(const CustomKernel& custom);

}  // namespace clview
