#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/chain.hpp"
#include "core/parameter.hpp"
#include "core/weights.hpp"

namespace clview {

struct FilterInfo {
  std::string name;
  std::string help;
  std::vector<Parameter> parameters;  // the first one's key may be left out
};

struct Preset {
  std::string name;
  ConvolutionKernel kernel;
};

std::span<const FilterInfo> filter_table();
std::span<const Preset> convolution_presets();

// Throws UsageError with the valid names.
const FilterInfo& filter_info(std::string_view name);

// The value in force for a key: as given, else its default, else derived (radius from sigma, div from the weights).
std::optional<Value> effective_value(const Filter& filter, std::string_view key);

// A convolve filter's grids, from whichever of preset, weights and file it has. div and bias are the source's own.
ConvolutionKernel convolution_kernel(const Filter& filter);

}  // namespace clview
