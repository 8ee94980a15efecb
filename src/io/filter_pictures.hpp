#pragma once

#include "core/filters/chain.hpp"

namespace clview {

// Reads the image files that a custom filter names, unless it holds them as they are. Throws Error.
void load_pictures(Filter& filter);

}  // namespace clview
