#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/filters/parameter.hpp"
#include "core/filters/weights.hpp"
#include "core/image/image.hpp"

namespace clview {

inline constexpr std::size_t max_filters = 64;

// A kernel's argument whose comment gives a range and default.
struct AnnotatedScalar : Parameter {
  std::string kernel;

  bool operator==(const AnnotatedScalar&) const = default;
};

// A user's OpenCL C, read together with everything that it includes.
struct CustomSource {
  std::string text;                                // includes are expanded, with #line marks for the user's own numbers
  std::vector<std::filesystem::path> files;        // the file itself, then those it includes
  std::vector<AnnotatedScalar> annotated_scalars;  // after resolve, only the chosen kernel's

  bool operator==(const CustomSource&) const = default;
};

// One step of a chain. It holds what its files held when they were last read, so planning never touches the disk.
struct Filter {
  std::string name;
  std::map<std::string, Value, std::less<>> values;  // only the keys that were given
  bool bypassed = false;
  std::optional<ConvolutionWeights> file_weights;  // convolve:file=
  std::optional<CustomSource> source;              // custom

  bool operator==(const Filter&) const = default;
};

using Chain = std::vector<Filter>;

inline bool has_custom_kernel(const Chain& chain) {
  return std::any_of(chain.begin(), chain.end(), [](const Filter& filter) { return filter.source.has_value(); });
}

// What applies to a chain as a whole.
struct ChainSettings {
  bool linear = false;         // filter in linear light
  std::optional<Depth> depth;  // convert to this first

  bool operator==(const ChainSettings&) const = default;
};

}  // namespace clview
