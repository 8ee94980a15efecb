#pragma once

#include <vector>

#include "compute/custom/binding.hpp"
#include "compute/run/pacer.hpp"

// Launching a user's kernel in parts. A unit is one slice of work groups across its last dimension.
namespace clview {

// `program` tells apart the kernels whose work may cost differently.
Workload workload_of(const BoundKernel& bound, const void* program, const DeviceTraits& device);

// The kernel's arguments are set. Adds to `events`.
void launch_units(const Session& session, const cl::Kernel& kernel, const BoundKernel& bound, bool sees_whole_range,
                  int first, int end, std::vector<cl::Event>& events);

// The group that most of the range runs in; zeros where the driver chooses.
Extent usual_group(const BoundKernel& bound, const Device& device);

}  // namespace clview
