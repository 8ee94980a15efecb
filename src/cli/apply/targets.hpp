#pragma once

#include <filesystem>
#include <vector>

#include "cli/apply/apply.hpp"

namespace clview {

struct Target {
  std::filesystem::path input;
  std::filesystem::path output;
  bool replace = false;
};

// Decides where each input goes, and creates the output folder. Everything that could lose a file is refused here,
// before any work.
std::vector<Target> plan_targets(const ApplyOptions& options);

}  // namespace clview
