#pragma once

#include <string>
#include <vector>

#include "compute/device/device.hpp"
#include "viewer/worker/route.hpp"

namespace clview::viewer {

// What to install, if a GPU runs the current GL context and OpenCL has none. Otherwise empty.
std::string missing_driver_advice(const std::vector<Platform>& platforms);

// What the user should hear at start about the device and the route. Where a copy is simply right, that is nothing.
std::vector<std::string> start_up_advice(const std::vector<Platform>& platforms, const Device& device,
                                         bool device_was_named, const interop::Bridge& bridge);

}  // namespace clview::viewer
