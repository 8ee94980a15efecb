// The library uses OpenCL's C API, since the C++ bindings' inline functions would clash with a user's own settings.
#pragma once

#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

#include <clview/interop.hpp>

#include "system/opencl_errors.hpp"

namespace clview::interop {

inline void check_cl(cl_int code, const char* call) {
  if (code != CL_SUCCESS) throw Error(failure_text(call, code));
}

// Calls a function whose last parameter takes the error code.
auto checked_call(const char* name, auto function, auto... arguments) {
  cl_int code = CL_SUCCESS;
  auto result = function(arguments..., &code);
  check_cl(code, name);
  return result;
}
#define CL_CHECKED(function, ...) checked_call(#function, function, __VA_ARGS__)

struct ReleaseMemory {
  void operator()(cl_mem memory) const { clReleaseMemObject(memory); }
};
using ClImage = std::unique_ptr<_cl_mem, ReleaseMemory>;

// What a route's textures need of OpenCL. Each holds a copy, so they may outlive the bridge.
struct Connection {
  cl_device_id device = nullptr;
  std::shared_ptr<_cl_context> context;
  std::shared_ptr<_cl_command_queue> queue;
};

// Zero if the device does not answer.
template <class Value>
Value device_info(cl_device_id device, cl_device_info query) {
  Value value{};
  clGetDeviceInfo(device, query, sizeof value, &value, nullptr);  // NOLINT(bugprone-sizeof-expression): handles
  return value;
}

inline std::string device_text(cl_device_id device, cl_device_info query) {
  std::size_t size = 0;
  clGetDeviceInfo(device, query, 0, nullptr, &size);
  std::vector<char> text(size + 1);
  clGetDeviceInfo(device, query, size, text.data(), nullptr);
  return text.data();
}

inline cl_platform_id platform_of(cl_device_id device) {
  return device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM);
}

inline bool is_a(cl_device_type type, cl_device_id device) {
  return (device_info<cl_device_type>(device, CL_DEVICE_TYPE) & type) != 0;
}

inline bool lists_extension(cl_device_id device, std::string_view extension) {
  return device_text(device, CL_DEVICE_EXTENSIONS).contains(extension);
}

template <class Function>
Function* extension_function(cl_device_id device, const char* name) {
  void* address = clGetExtensionFunctionAddressForPlatform(platform_of(device), name);
  if (address == nullptr) throw Error(std::string("the OpenCL driver has no ") + name);
  return reinterpret_cast<Function*>(address);
}

}  // namespace clview::interop
