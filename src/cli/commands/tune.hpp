#pragma once

#include <filesystem>
#include <optional>

#include "cli/commands/against.hpp"
#include "cli/options/common_options.hpp"

namespace clview {

struct TuneOptions {
  std::filesystem::path image;
  std::optional<Size> size;         // of noise, in place of an image
  std::vector<std::string> sweeps;  // KEY=VALUES
  Against against;
  bool json = false;
};

// Returns the exit status.
int run_tune(const CommonOptions& common, const TuneOptions& options);

}  // namespace clview
