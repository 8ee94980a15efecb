#pragma once

#include <cstdint>
#include <vector>

#include "common/arguments.h"
#include "core/filters/weights.hpp"

// Weights in the forms that kernels read.
namespace clview {

// The weights that are not zero.
std::vector<kernel::Tap> tap_list(const Weights& weights);
// The same, in short columns.
std::vector<kernel::TapColumn> tap_columns(const Weights& weights, int longest = kernel::LONGEST_TAP_COLUMN);

// A mean's weights as whole 65536ths, rounded so that no error builds up along them.
std::vector<std::uint32_t> fixed_point(const std::vector<double>& weights);

// Column by column, each padded with zeros to kernel::WEIGHT_PADDING.
std::vector<float> padded_columns(const Weights& weights);

// The roots of unity for kernels/strips/transform.h, as real and imaginary parts.
std::vector<float> twiddles(int size);

}  // namespace clview
