#pragma once

#include "compute/device.hpp"
#include "interop/surface.hpp"

namespace clview {

// Throws the reason if a driver lacks something. Vulkan is started only once OpenCL and GL have qualified.
SurfaceMaker open_external_memory(const Device& device, const cl::CommandQueue& queue);

}  // namespace clview
