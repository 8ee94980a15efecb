#pragma once

#include "cli/options/common_options.hpp"
#include "core/image/image.hpp"

namespace clview {

// Filters raw RGBA8 frames from standard input to standard output, until either ends.
void filter_stream(const CommonOptions& common, Size size);

}  // namespace clview
