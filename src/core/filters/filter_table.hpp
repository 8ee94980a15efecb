#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/filters/chain.hpp"
#include "core/filters/operation.hpp"
#include "core/filters/parameter.hpp"
#include "core/filters/weights.hpp"

namespace clview {

inline constexpr int max_blur_radius = 1000;
inline constexpr int max_median_radius = 50;

// A reference, so that an entry without one does not compile.
using Resolver = Operation (&)(const Filter&);

struct FilterInfo {
  std::string name;
  std::string help;
  Resolver resolve;
  std::vector<Parameter> parameters;  // the first one's key may be left out
};

struct Preset {
  std::string name;
  ConvolutionWeights weights;
};

std::span<const FilterInfo> filter_table();
std::span<const Preset> convolution_presets();

// Throws UsageError with the valid names.
const FilterInfo& filter_info(std::string_view name);

inline constexpr std::string_view define_prefix = "define.";

// Whether the filter itself has the key. Any other key of `custom` is one of its kernel's arguments.
bool is_filter_key(std::string_view filter_name, std::string_view key);

// Throws UsageError with the valid keys.
Parameter parameter_of(const FilterInfo& info, std::string_view key);

// Throws UsageError, naming the key, if a value is of the wrong kind or out of range, or if keys contradict.
void check_values(const Filter& filter);

// The value in force for a key: as given, else its default, else derived (radius from sigma, div from the weights).
std::optional<Value> effective_value(const Filter& filter, std::string_view key);

// Nothing if it is neither a number nor one that ends in %.
std::optional<Level> parse_level(const Value& value);

// A convolve filter's grids, from whichever of preset, weights and file it has. div and bias are the source's own.
ConvolutionWeights convolution_weights(const Filter& filter);

// The sum of the weights, or 1 for an edge detector, whose sum is next to nothing.
double default_div(const Weights& weights);

}  // namespace clview
