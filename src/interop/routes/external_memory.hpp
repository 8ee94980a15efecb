#pragma once

#include "compute/device/device.hpp"
#include "interop/routes/route_texture.hpp"

namespace clview {

// Throws the reason if a driver lacks something. Vulkan is started only once OpenCL and GL have qualified.
TextureMaker open_external_memory(const Device& device, const cl::CommandQueue& queue);

}  // namespace clview
