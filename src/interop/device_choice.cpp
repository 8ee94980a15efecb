#include "interop/device_choice.hpp"

#include <CL/cl_icd.h>

#include <algorithm>
#include <tuple>

#include "interop/gl/api.hpp"
#include "interop/gl/properties.hpp"

namespace clview::interop {
namespace {

// The loader offers clGetGLContextInfoKHR for every platform, and then jumps through the platform's dispatch table,
// where a driver without sharing (Mesa 22's) leaves a null. cl_khr_icd puts that table first in every handle.
bool can_be_asked(cl_device_id device) {
  return lists_extension(device, "cl_khr_gl_sharing") ||
         (*reinterpret_cast<const cl_icd_dispatch* const*>(platform_of(device)))->clGetGLContextInfoKHR != nullptr;
}

// A broken driver lists nothing, and does not stop the others.
template <class Handle>
std::vector<Handle> list(auto get, auto... first_arguments) {
  cl_uint count = 0;
  if (get(first_arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Handle> handles(count);
  return get(first_arguments..., count, handles.data(), nullptr) == CL_SUCCESS ? handles : std::vector<Handle>{};
}

// A UUID outranks a driver's word, since each of Intel's platforms claims any context that an Intel GPU runs.
// llvmpipe can share with itself, but computes far more slowly than a CPU driver.
auto merit(cl_device_id device) {
  return std::tuple(is_a(CL_DEVICE_TYPE_GPU, device), !device_text(device, CL_DEVICE_NAME).starts_with("llvmpipe"),
                    uuid_shared_with_gl(device).has_value(), obstacle_to_sharing(device).empty(),
                    is_a(CL_DEVICE_TYPE_CPU, device));
}

}  // namespace

std::optional<Uuid> uuid_shared_with_gl(cl_device_id device) {
  const auto wanted = device_info<Uuid>(device, CL_DEVICE_UUID_KHR);
  if (wanted == Uuid{} || !has_gl_extension("GL_EXT_memory_object")) return std::nullopt;
  GLint count = 0;
  glGetIntegerv(GL_NUM_DEVICE_UUIDS_EXT, &count);
  for (GLint index = 0; index < count; ++index) {
    Uuid uuid{};
    GL_EXTENSION(glGetUnsignedBytei_vEXT)(GL_DEVICE_UUID_EXT, index, uuid.data());
    if (uuid == wanted) return uuid;
  }
  return std::nullopt;
}

std::string obstacle_to_sharing(cl_device_id device) {
  const auto properties = current_gl_properties(platform_of(device));
  const auto ask = reinterpret_cast<decltype(&clGetGLContextInfoKHR)>(
      clGetExtensionFunctionAddressForPlatform(platform_of(device), "clGetGLContextInfoKHR"));
  if (ask == nullptr || !can_be_asked(device)) return "the OpenCL driver does not implement cl_khr_gl_sharing";

  cl_device_id answer = nullptr;  // ROCm leaves it as it is when no device shares, and rusticl sets it to null
  const cl_int code =
      ask(properties.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id), &answer, nullptr);
  const std::string this_context = "this " + current_window_system() + " context";
  if (code != CL_SUCCESS) {
    return "the OpenCL driver cannot share with " + this_context + " (" + failure_text("clGetGLContextInfoKHR", code) +
           ")";
  }
  if (answer == nullptr) return "the OpenCL driver has no device that shares with " + this_context;
  // Intel's driver names its first device, whichever one draws.
  if (answer == device || uuid_shared_with_gl(device)) return {};
  return "the window is drawn by another device, " + device_text(answer, CL_DEVICE_NAME);
}

cl_device_id choose_device() {
  std::vector<cl_device_id> devices;
  for (cl_platform_id platform : list<cl_platform_id>(clGetPlatformIDs)) {
    for (cl_device_id device : list<cl_device_id>(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL)) {
      if (device_info<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT) == CL_TRUE) devices.push_back(device);
    }
  }
  if (devices.empty()) throw Error("no OpenCL device with image support was found");
  return std::ranges::max(devices, {}, merit);
}

}  // namespace clview::interop
