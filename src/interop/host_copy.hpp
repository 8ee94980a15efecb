#pragma once

#include "interop/surface.hpp"

namespace clview {

SurfaceMaker open_host_copy(const Device& device);

}  // namespace clview
