#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/custom/outline.hpp"
#include "core/filters/parameter.hpp"
#include "core/filters/weights.hpp"
#include "core/image/image.hpp"

namespace clview {

inline constexpr std::size_t max_filters = 64;

// A user's OpenCL C, read together with everything that it includes.
struct CustomSource {
  std::string text;                          // includes are expanded, with #line marks for the user's own numbers
  std::vector<std::filesystem::path> files;  // the file itself, then those it includes
  std::shared_ptr<const Outline> outline;    // of the text

  bool operator==(const CustomSource& other) const { return text == other.text && files == other.files; }
};

// The image files that a custom filter names, by their paths.
using Pictures = std::map<std::string, std::shared_ptr<const Image>>;

// One step of a chain. It holds what its files held when they were last read, so planning never touches the disk.
struct Filter {
  std::string name;
  Values values;  // only the keys that were given
  bool bypassed = false;
  std::optional<ConvolutionWeights> file_weights;  // convolve:file=
  std::optional<CustomSource> source;              // custom
  Pictures pictures;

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
