#pragma once

#include "cli/options/common_options.hpp"

namespace clview {

// Returns the exit status.
int run_devices(const CommonOptions& common, bool json);

}  // namespace clview
