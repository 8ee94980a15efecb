// The only part of sharing that differs between window systems. The WGL and CGL branches are untried.
#include "interop/gl/properties.hpp"

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <OpenCL/cl_gl_ext.h>
#include <OpenGL/OpenGL.h>
#else
#include <EGL/egl.h>
#include <GL/glx.h>
#endif

namespace clview {

GlProperties current_gl_properties(const cl::Platform& platform) {
  GlProperties properties;
  const auto add = [&](cl_context_properties key, const void* handle) {
    properties.list.push_back(key);
    properties.list.push_back(reinterpret_cast<cl_context_properties>(handle));
  };
  add(CL_CONTEXT_PLATFORM, platform());
#if defined(_WIN32)
  properties.window_system = "WGL";
  add(CL_GL_CONTEXT_KHR, wglGetCurrentContext());
  add(CL_WGL_HDC_KHR, wglGetCurrentDC());
#elif defined(__APPLE__)
  properties.window_system = "CGL";
  add(CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE, CGLGetShareGroup(CGLGetCurrentContext()));
#else
  if (glXGetCurrentContext() != nullptr) {
    properties.window_system = "GLX";
    add(CL_GL_CONTEXT_KHR, glXGetCurrentContext());
    add(CL_GLX_DISPLAY_KHR, glXGetCurrentDisplay());
  } else {
    properties.window_system = "EGL";
    add(CL_GL_CONTEXT_KHR, eglGetCurrentContext());
    add(CL_EGL_DISPLAY_KHR, eglGetCurrentDisplay());
  }
#endif
  properties.list.push_back(0);
  return properties;
}

}  // namespace clview
