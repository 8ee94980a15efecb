// SIM_SHARING: cl_khr_gl_sharing on the platform's last device. Like NVIDIA's driver, it does not list the extension.
#include <EGL/egl.h>
#include <GL/glx.h>
#include <dlfcn.h>

#include <mutex>
#include <set>

#include "opengl.hpp"
#include "ownership.hpp"

namespace simulated {
namespace {

cl_icd_dispatch next;
std::mutex mutex;
std::set<cl_context> sharing_contexts;

bool names_current_context(const cl_context_properties* properties) {
  const auto is = [&](int key, const void* handle) {
    return handle != nullptr && property(properties, key) == reinterpret_cast<cl_context_properties>(handle);
  };
  if (is(CL_GL_CONTEXT_KHR, glXGetCurrentContext())) return is(CL_GLX_DISPLAY_KHR, glXGetCurrentDisplay());
  return setting("SIM_SHARING") != "glx-only" && is(CL_GL_CONTEXT_KHR, eglGetCurrentContext()) &&
         is(CL_EGL_DISPLAY_KHR, eglGetCurrentDisplay());
}

cl_int get_gl_context_info(const cl_context_properties* properties, cl_gl_context_info /*query*/, std::size_t room,
                           void* out, std::size_t* size) {
  // As in Intel's driver, which would crash.
  if (dlsym(dlopen(nullptr, RTLD_LAZY), "glGetString") == nullptr) violation("glGetString is not a global symbol");
  if (!names_current_context(properties)) return CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
  auto* platform = reinterpret_cast<cl_platform_id>(property(properties, CL_CONTEXT_PLATFORM));
  const std::vector<cl_device_id> devices = devices_of(next, platform);
  return answer(setting("SIM_SHARING") == "names-first" ? devices.front() : devices.back(), room, out, size);
}

cl_context create_context(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                          void(CL_CALLBACK* notify)(const char*, const void*, std::size_t, void*), void* data,
                          cl_int* code) {
  const bool sharing = property(properties, CL_GL_CONTEXT_KHR) != 0;
  if (sharing && (setting("SIM_SHARING") == "refuse" || !names_current_context(properties))) {
    return refuse(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, code);
  }
  cl_context context = next.clCreateContext(nullptr, count, devices, notify, data, code);
  const std::scoped_lock lock(mutex);
  sharing_contexts.erase(context);
  if (sharing) sharing_contexts.insert(context);
  return context;
}

cl_mem create_from_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint texture,
                           cl_int* code) {
  const std::scoped_lock lock(mutex);
  if (!sharing_contexts.contains(context)) return refuse(CL_INVALID_CONTEXT, code);
  if (target != GL_TEXTURE_2D || level != 0) return refuse(CL_INVALID_VALUE, code);
  bind_texture(texture);  // as ROCm does under EGL
  const std::string_view mode = setting("SIM_SHARING");
  return share_texture(context, flags, texture, mode == "bgra", pixels_in(mode), code);
}

}  // namespace

void add_gl_sharing(cl_icd_dispatch& table) {
  if (setting("SIM_SHARING").empty()) return;
  next = table;
  table.clGetGLContextInfoKHR = get_gl_context_info;
  table.clCreateContext = create_context;
  table.clCreateFromGLTexture = create_from_texture;
  table.clEnqueueAcquireGLObjects = acquire;
  table.clEnqueueReleaseGLObjects = release;
}

}  // namespace simulated
