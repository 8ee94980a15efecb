#pragma once

#include <filesystem>

#include "cli/options/common_options.hpp"

namespace clview {

// verify --memory: runs the chain on a corner of the picture under Oclgrind, and prints what that finds in users'
// kernels. Throws an Error if it finds anything.
void check_memory(const CommonOptions& common, const std::filesystem::path& image);

}  // namespace clview
