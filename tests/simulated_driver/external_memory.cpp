// SIM_EXTERNAL_MEMORY: OpenCL's side of the route. The Vulkan export and the GL import are real, by Mesa on the CPU.
#include <unistd.h>

#include "opengl.hpp"
#include "ownership.hpp"

namespace simulated {
namespace {

cl_icd_dispatch next;

bool is_last(cl_device_id device) {
  cl_platform_id platform = nullptr;
  next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), static_cast<void*>(&platform), nullptr);
  return devices_of(next, platform).back() == device;
}

cl_int get_device_info(cl_device_id device, cl_device_info query, std::size_t room, void* out, std::size_t* size) {
  if (query == CL_DEVICE_EXTENSIONS) {
    return answer("cl_khr_device_uuid cl_khr_external_memory cl_khr_external_memory_opaque_fd", room, out, size);
  }
  if (query != CL_DEVICE_UUID_KHR) return next.clGetDeviceInfo(device, query, room, out, size);
  auto uuid = gl_device_uuid();
  if (!uuid) return CL_INVALID_VALUE;
  if (setting("SIM_EXTERNAL_MEMORY") == "other-gpu" || !is_last(device)) ++uuid->back();
  return answer(*uuid, room, out, size);
}

cl_mem import_image(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                    const cl_image_format* format, const cl_image_desc* description, void* /*host*/, cl_int* code) {
  const auto descriptor = static_cast<int>(property(properties, CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR));
  const unsigned texture = texture_over(descriptor);
  const std::optional<TextureShape> shape = complete_texture(texture);
  if (!shape || description->image_width != static_cast<std::size_t>(shape->width) ||
      description->image_height != static_cast<std::size_t>(shape->height) || format->image_channel_order != CL_RGBA ||
      format->image_channel_data_type != shape->channel_type) {
    violation("OpenCL and GL imported different memory, or disagree about its shape");
  }
  cl_mem image = share_texture(context, flags, texture, false, pixels_in(setting("SIM_EXTERNAL_MEMORY")), code);
  if (image != nullptr) close(descriptor);
  return image;
}

cl_int acquire_or_fail(cl_command_queue queue, cl_uint count, const cl_mem* images, cl_uint waits,
                       const cl_event* wait_list, cl_event* event) {
  if (must_fail("clEnqueueAcquireExternalMemObjectsKHR")) return CL_OUT_OF_RESOURCES;
  return acquire(queue, count, images, waits, wait_list, event);
}

void* get_function(cl_platform_id platform, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "clEnqueueAcquireExternalMemObjectsKHR") return reinterpret_cast<void*>(acquire_or_fail);
  if (wanted == "clEnqueueReleaseExternalMemObjectsKHR") return reinterpret_cast<void*>(release);
  return next.clGetExtensionFunctionAddressForPlatform(platform, name);
}

}  // namespace

void add_external_memory(cl_icd_dispatch& table) {
  if (setting("SIM_EXTERNAL_MEMORY").empty()) return;
  next = table;
  table.clGetDeviceInfo = get_device_info;
  table.clCreateImageWithProperties = import_image;
  table.clGetExtensionFunctionAddressForPlatform = get_function;
}

}  // namespace simulated
