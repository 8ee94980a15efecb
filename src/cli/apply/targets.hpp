#pragma once

#include <filesystem>
#include <vector>

#include "cli/apply/apply.hpp"

namespace clview {

struct Target {
  std::filesystem::path input;
  std::filesystem::path output;  // for standard output, a name with the right extension
  bool replace = false;
  bool in_place = false;
};

// Decides where each input goes, and creates the output folder. Everything that could lose a file is refused here,
// before any work. With --skip-existing, outputs that are there already are left out.
std::vector<Target> plan_targets(const ApplyOptions& options);

}  // namespace clview
