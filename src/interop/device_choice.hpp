// Which OpenCL device runs the current GL context. Extension strings are no guide: some drivers share without listing
// cl_khr_gl_sharing, and on a machine with two GPUs both list it.
#pragma once

#include <cstdint>
#include <optional>

#include "interop/opencl.hpp"

namespace clview::interop {

// OpenCL, OpenGL and Vulkan give one GPU the same UUID, except under ROCm.
using Uuid = std::array<std::uint8_t, 16>;

// The device's UUID, if both drivers report one and the current GL context runs on it.
std::optional<Uuid> uuid_shared_with_gl(cl_device_id device);

// Why the device's driver will not share with the current GL context. Empty if it says that it will.
std::string obstacle_to_sharing(cl_device_id device);

}  // namespace clview::interop
