#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/options/common_options.hpp"
#include "io/image_file.hpp"

namespace clview {

struct ApplyOptions {
  std::vector<std::filesystem::path> inputs;
  std::string output;  // as typed, since a final slash makes it a folder
  std::string format;
  std::optional<int> quality;
  bool plain = false;
  bool overwrite = false;
  bool skip_existing = false;
  MetadataChoice metadata = MetadataChoice::automatic;
  std::optional<Size> raw;
};

// Returns the exit status.
int run_apply(const CommonOptions& common, const ApplyOptions& options);

}  // namespace clview
