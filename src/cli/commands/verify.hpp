#pragma once

#include <filesystem>
#include <vector>

#include "cli/commands/against.hpp"
#include "cli/options/common_options.hpp"

namespace clview {

struct VerifyOptions {
  std::filesystem::path image;  // empty: the built-in pictures
  std::vector<Method> methods;
  Against against;
  bool memory = false;
};

// Returns the exit status.
int run_verify(const CommonOptions& common, const VerifyOptions& options);

}  // namespace clview
