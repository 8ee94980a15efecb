#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "compute/device/device.hpp"

namespace clview {

// OpenCL, OpenGL and Vulkan all give one GPU the same UUID.
using Uuid = std::array<std::uint8_t, 16>;

// The device's UUID, if both drivers report one and the current GL context runs on it.
std::optional<Uuid> uuid_shared_with_gl(const Device& device);

}  // namespace clview
