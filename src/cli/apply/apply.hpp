#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/options/common_options.hpp"
#include "core/image/image.hpp"

namespace clview {

struct ApplyOptions {
  std::vector<std::filesystem::path> inputs;
  std::string output;  // as typed, since a final slash makes it a folder
  std::string format;
  int quality = 90;
  bool plain = false;
  bool overwrite = false;
  std::optional<Size> raw;
};

// Returns the exit status.
int run_apply(const CommonOptions& common, const ApplyOptions& options);

}  // namespace clview
