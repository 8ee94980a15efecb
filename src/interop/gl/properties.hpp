#pragma once

#include <CL/cl.h>

#include <array>
#include <string>

namespace clview::interop {

// "GLX" or "EGL". Throws if no context is current.
std::string current_window_system();

// The properties that name the current GL context to an OpenCL platform.
std::array<cl_context_properties, 7> current_gl_properties(cl_platform_id platform);

}  // namespace clview::interop
