#pragma once

#include "interop/routes/route_texture.hpp"

namespace clview {

TextureMaker open_host_copy(const Device& device);

}  // namespace clview
