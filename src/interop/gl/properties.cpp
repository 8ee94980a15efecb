// The only part of sharing that differs between window systems.
#include "interop/gl/properties.hpp"

#include <EGL/egl.h>
#include <GL/glx.h>
#include <dlfcn.h>

#include "interop/opencl.hpp"

namespace clview::interop {
namespace {

// Intel's driver, ROCm and rusticl look up GL's functions among the process's global symbols, and Intel's calls one
// unchecked. Linking puts them there only if this code is in the program itself, and not in a plug-in.
void make_gl_global() {
  for (const char* library : {"libOpenGL.so.0", "libGLX.so.0", "libEGL.so.1"}) dlopen(library, RTLD_LAZY | RTLD_GLOBAL);
}

}  // namespace

std::string current_window_system() {
  if (glXGetCurrentContext() != nullptr) return "GLX";
  if (eglGetCurrentContext() != nullptr) return "EGL";
  throw Error("no OpenGL context is current on this thread");
}

std::array<cl_context_properties, 7> current_gl_properties(cl_platform_id platform) {
  make_gl_global();
  const auto value = [](const void* handle) { return reinterpret_cast<cl_context_properties>(handle); };
  const bool glx = current_window_system() == "GLX";
  return {CL_CONTEXT_PLATFORM,
          value(platform),
          CL_GL_CONTEXT_KHR,
          glx ? value(glXGetCurrentContext()) : value(eglGetCurrentContext()),
          glx ? CL_GLX_DISPLAY_KHR : CL_EGL_DISPLAY_KHR,
          glx ? value(glXGetCurrentDisplay()) : value(eglGetCurrentDisplay()),
          0};
}

}  // namespace clview::interop
