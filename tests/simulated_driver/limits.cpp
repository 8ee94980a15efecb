// A smaller device. Each limit is both reported and enforced.
#include <algorithm>
#include <limits>
#include <string>

#include "simulation.hpp"

namespace simulated {
namespace {

cl_icd_dispatch next;

std::size_t limit(const char* name) {
  return setting(name).empty() ? std::numeric_limits<std::size_t>::max() : std::stoull(std::string(setting(name)));
}

// Lowers each number in a query's answer.
template <class Number>
void lower(void* out, const char* name, std::size_t count = 1) {
  auto* numbers = static_cast<Number*>(out);
  std::for_each_n(numbers, count, [&](Number& number) { number = std::min<Number>(number, limit(name)); });
}

cl_int get_device_info(cl_device_id device, cl_device_info query, std::size_t room, void* out, std::size_t* size) {
  if (query == CL_DEVICE_IMAGE_SUPPORT && !setting("SIM_NO_IMAGES").empty()) {
    return answer(cl_bool{CL_FALSE}, room, out, size);
  }
  if (!setting("SIM_GPU").empty()) {
    if (query == CL_DEVICE_TYPE) return answer(cl_device_type{CL_DEVICE_TYPE_GPU}, room, out, size);
    if (query == CL_DEVICE_HOST_UNIFIED_MEMORY) return answer(cl_bool{CL_FALSE}, room, out, size);
  }
  const cl_int code = next.clGetDeviceInfo(device, query, room, out, size);
  if (code != CL_SUCCESS || out == nullptr) return code;
  if (query == CL_DEVICE_MAX_WORK_GROUP_SIZE) lower<std::size_t>(out, "SIM_WORK_GROUP");
  if (query == CL_DEVICE_MAX_WORK_ITEM_SIZES) lower<std::size_t>(out, "SIM_WORK_GROUP", 3);
  if (query == CL_DEVICE_LOCAL_MEM_SIZE) lower<cl_ulong>(out, "SIM_LOCAL_MEMORY");
  if (query == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) lower<cl_ulong>(out, "SIM_CONSTANT_MEMORY");
  if (query == CL_DEVICE_MAX_MEM_ALLOC_SIZE) lower<cl_ulong>(out, "SIM_ALLOCATION");
  if (query == CL_DEVICE_IMAGE2D_MAX_WIDTH || query == CL_DEVICE_IMAGE2D_MAX_HEIGHT) {
    lower<std::size_t>(out, "SIM_IMAGE_SIZE");
  }
  return code;
}

// A kernel's own limit may be below its device's, as when it needs many registers.
cl_int get_work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info query, std::size_t room,
                           void* out, std::size_t* size) {
  const cl_int code = next.clGetKernelWorkGroupInfo(kernel, device, query, room, out, size);
  if (code == CL_SUCCESS && out != nullptr && query == CL_KERNEL_WORK_GROUP_SIZE) {
    lower<std::size_t>(out, "SIM_WORK_GROUP");
    lower<std::size_t>(out, "SIM_KERNEL_WORK_GROUP");
  }
  return code;
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
              const std::size_t* global, const std::size_t* local, cl_uint waits, const cl_event* wait_list,
              cl_event* event) {
  std::size_t items = 1;
  for (cl_uint axis = 0; local != nullptr && axis < dimensions; ++axis) items *= local[axis];
  if (items > std::min(limit("SIM_WORK_GROUP"), limit("SIM_KERNEL_WORK_GROUP"))) return CL_INVALID_WORK_GROUP_SIZE;

  cl_ulong local_memory = 0;
  next.clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_memory, &local_memory, nullptr);
  if (local_memory > limit("SIM_LOCAL_MEMORY")) return CL_OUT_OF_RESOURCES;
  return next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, wait_list, event);
}

// Telling a constant argument from a global one needs the kernel's argument information.
cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
  const std::string with_info = std::string(options != nullptr ? options : "") + " -cl-kernel-arg-info";
  return next.clBuildProgram(program, count, devices, with_info.c_str(), notify, data);
}

cl_int set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  cl_kernel_arg_address_qualifier space = 0;
  next.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, nullptr);
  if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT && value != nullptr) {
    std::size_t bytes = 0;
    next.clGetMemObjectInfo(*static_cast<const cl_mem*>(value), CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
    if (bytes > limit("SIM_CONSTANT_MEMORY")) return CL_OUT_OF_RESOURCES;
  }
  return next.clSetKernelArg(kernel, index, size, value);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host, cl_int* code) {
  if (size > limit("SIM_ALLOCATION")) return refuse(CL_INVALID_BUFFER_SIZE, code);
  return next.clCreateBuffer(context, flags, size, host, code);
}

cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
                    void* host, cl_int* code) {
  if (!setting("SIM_NO_IMAGES").empty()) return refuse(CL_INVALID_OPERATION, code);
  if (std::max(shape->image_width, shape->image_height) > limit("SIM_IMAGE_SIZE")) {
    return refuse(CL_INVALID_IMAGE_SIZE, code);
  }
  cl_mem image = next.clCreateImage(context, flags, format, shape, host, code);
  std::size_t bytes = 0;
  if (image != nullptr) next.clGetMemObjectInfo(image, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
  if (bytes <= limit("SIM_ALLOCATION")) return image;
  next.clReleaseMemObject(image);
  return refuse(CL_MEM_OBJECT_ALLOCATION_FAILURE, code);
}

}  // namespace

void add_limits(cl_icd_dispatch& table) {
  next = table;
  table.clGetDeviceInfo = get_device_info;
  table.clGetKernelWorkGroupInfo = get_work_group_info;
  table.clEnqueueNDRangeKernel = launch;
  table.clCreateBuffer = create_buffer;
  table.clCreateImage = create_image;
  if (!setting("SIM_CONSTANT_MEMORY").empty()) {
    table.clBuildProgram = build;
    table.clSetKernelArg = set_argument;
  }
}

}  // namespace simulated
