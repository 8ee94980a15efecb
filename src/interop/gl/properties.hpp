#pragma once

#include <string_view>
#include <vector>

#include "compute/device/opencl.hpp"

namespace clview {

struct GlProperties {
  std::string_view window_system;           // "GLX", "EGL", "WGL" or "CGL"
  std::vector<cl_context_properties> list;  // ends with 0
};

// The properties that name the current GL context to an OpenCL platform.
GlProperties current_gl_properties(const cl::Platform& platform);

}  // namespace clview
