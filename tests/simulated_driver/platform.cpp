// SIM_PLATFORM: one more platform, listed first.
#include "simulation.hpp"

namespace simulated {
namespace {

cl_icd_dispatch next;

// Like a driver that implements no extension, it has nulls in its dispatch table.
cl_platform_id extra_platform() {
  static const cl_icd_dispatch no_entries{};
  static const cl_icd_dispatch* handle = &no_entries;
  return reinterpret_cast<cl_platform_id>(&handle);
}

cl_int get_platforms(cl_uint room, cl_platform_id* out, cl_uint* count) {
  cl_uint real = 0;
  next.clGetPlatformIDs(0, nullptr, &real);
  if (count != nullptr) *count = real + 1;
  if (out != nullptr && room > 0) out[0] = extra_platform();
  return out != nullptr && room > 1 ? next.clGetPlatformIDs(room - 1, out + 1, nullptr) : CL_SUCCESS;
}

cl_int get_platform_info(cl_platform_id platform, cl_platform_info query, std::size_t room, void* out,
                         std::size_t* size) {
  if (platform != extra_platform()) return next.clGetPlatformInfo(platform, query, room, out, size);
  if (query == CL_PLATFORM_VERSION) return answer("OpenCL 1.2 simulated", room, out, size);
  if (query == CL_PLATFORM_NAME && setting("SIM_PLATFORM") == "rusticl") return answer("rusticl", room, out, size);
  return answer("Simulated", room, out, size);
}

cl_int get_devices(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* out, cl_uint* count) {
  if (platform == extra_platform()) {
    if (setting("SIM_PLATFORM") == "broken") return CL_OUT_OF_HOST_MEMORY;
    if (setting("SIM_PLATFORM") != "bare") {
      if (count != nullptr) *count = 0;
      return CL_DEVICE_NOT_FOUND;
    }
    next.clGetPlatformIDs(1, &platform, nullptr);
  }
  return next.clGetDeviceIDs(platform, type, room, out, count);
}

cl_int get_device_info(cl_device_id device, cl_device_info query, std::size_t room, void* out, std::size_t* size) {
  if (query == CL_DEVICE_PLATFORM && setting("SIM_PLATFORM") == "bare")
    return answer(extra_platform(), room, out, size);
  return next.clGetDeviceInfo(device, query, room, out, size);
}

cl_int get_gl_context_info(const cl_context_properties* properties, cl_gl_context_info query, std::size_t room,
                           void* out, std::size_t* size) {
  if (property(properties, CL_CONTEXT_PLATFORM) == reinterpret_cast<cl_context_properties>(extra_platform())) {
    violation("clGetGLContextInfoKHR was called through a null entry");
  }
  return next.clGetGLContextInfoKHR(properties, query, room, out, size);
}

}  // namespace

void add_platform(cl_icd_dispatch& table) {
  if (setting("SIM_PLATFORM").empty()) return;
  next = table;
  table.clGetPlatformIDs = get_platforms;
  table.clGetPlatformInfo = get_platform_info;
  table.clGetDeviceIDs = get_devices;
  table.clGetDeviceInfo = get_device_info;
  table.clGetGLContextInfoKHR = get_gl_context_info;
}

}  // namespace simulated
