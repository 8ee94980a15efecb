#pragma once

#include "compute/device/device.hpp"
#include "interop/routes/route_texture.hpp"

namespace clview {

// Throws the reason unless the device's platform names it as the one that runs the current GL context.
void require_sharing_device(const Device& device);

// A context that can use the current GL context's textures. Throws the reason if the device cannot have one.
cl::Context make_sharing_context(const Device& device);

// The queue belongs to a context from make_sharing_context.
TextureMaker open_gl_sharing(const cl::CommandQueue& queue);

}  // namespace clview
