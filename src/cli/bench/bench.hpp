#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/options/common_options.hpp"
#include "core/image/image.hpp"

namespace clview {

struct BenchOptions {
  std::filesystem::path image;
  std::optional<Size> size;        // of noise, in place of an image
  std::vector<std::string> noise;  // any of 8, 16, float, translucent and gray
  std::vector<Method> methods;
  std::string sweep;  // KEY=VALUES
  std::optional<int> runs;
  std::filesystem::path chart;
  bool json = false;
  bool csv = false;
};

// Returns the exit status.
int run_bench(const CommonOptions& common, const BenchOptions& options);

}  // namespace clview
