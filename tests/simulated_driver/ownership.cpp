// The rules of cl_khr_gl_sharing without cl_khr_gl_event: glFinish, acquire, use, release, wait.
#include "ownership.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <thread>
#include <vector>

#include "opengl.hpp"

namespace simulated {
namespace {

enum class Owner { gl, opencl, in_flight };

struct Shared {
  unsigned texture = 0;
  TextureShape shape;
  bool bgra = false;
  Pixels pixels = Pixels::delivered;
  Owner owner = Owner::gl;
  int references = 1;
  cl_command_queue released_on = nullptr;
  cl_event release_event = nullptr;
};

cl_icd_dispatch next;
std::mutex mutex;
std::map<cl_mem, Shared> shared;
std::map<cl_kernel, std::map<cl_uint, cl_mem>> shared_arguments;
std::map<std::thread::id, std::set<unsigned>> unfinished_textures;  // each thread has its own GL context

void require_acquired(cl_mem image) {
  const auto found = shared.find(image);
  if (found != shared.end() && found->second.owner != Owner::opencl) {
    violation("missing acquire: OpenCL used a texture that belongs to GL");
  }
}

void require_handed_back(const Shared& image) {
  if (image.owner == Owner::opencl) violation("missing release: the texture still belongs to OpenCL");
  if (image.owner == Owner::in_flight) violation("missing wait: the release may not have completed");
}

void complete_release(cl_mem handle, Shared& image) {
  const std::size_t width = image.shape.width;
  const std::size_t height = image.shape.height;
  std::vector<std::byte> pixels(width * height * image.shape.pixel_bytes);
  const std::array<std::size_t, 3> origin{};
  const std::array<std::size_t, 3> region{width, height, 1};
  if (image.pixels != Pixels::zeros) {
    next.clEnqueueReadImage(image.released_on, handle, CL_TRUE, origin.data(), region.data(), 0, 0, pixels.data(), 0,
                            nullptr, nullptr);
  }
  if (image.pixels != Pixels::none) write_texture(image.texture, image.shape, image.bgra, pixels.data());
  if (image.pixels == Pixels::first_only) image.pixels = Pixels::none;
  image.owner = Owner::gl;
}

cl_int after_wait(cl_int code, const auto& covers) {
  const std::scoped_lock lock(mutex);
  for (auto& [handle, image] : shared) {
    if (image.owner == Owner::in_flight && covers(image)) complete_release(handle, image);
  }
  return code;
}

cl_int finish(cl_command_queue queue) {
  return after_wait(next.clFinish(queue), [&](const Shared& image) { return image.released_on == queue; });
}

cl_int wait_for_events(cl_uint count, const cl_event* events) {
  return after_wait(next.clWaitForEvents(count, events),
                    [&](const Shared& image) { return std::count(events, events + count, image.release_event) > 0; });
}

cl_int retain_memory(cl_mem handle) {
  const std::scoped_lock lock(mutex);
  if (shared.contains(handle)) ++shared[handle].references;
  return next.clRetainMemObject(handle);
}

cl_int release_memory(cl_mem handle) {
  const std::scoped_lock lock(mutex);
  if (shared.contains(handle) && --shared[handle].references == 0) {
    require_handed_back(shared[handle]);
    shared.erase(handle);
    for (auto& [kernel, arguments] : shared_arguments) {
      std::erase_if(arguments, [&](const auto& argument) { return argument.second == handle; });
    }
  }
  return next.clReleaseMemObject(handle);
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* code) {
  cl_kernel kernel = next.clCreateKernel(program, name, code);
  const std::scoped_lock lock(mutex);
  shared_arguments.erase(kernel);  // the address may have been another kernel's
  return kernel;
}

cl_int set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  cl_mem handle = nullptr;
  if (value != nullptr && size == sizeof(cl_mem)) std::memcpy(static_cast<void*>(&handle), value, size);
  const std::scoped_lock lock(mutex);
  shared_arguments[kernel].erase(index);
  if (shared.contains(handle)) shared_arguments[kernel][index] = handle;
  return next.clSetKernelArg(kernel, index, size, value);
}

void check_argument(cl_mem image) { require_acquired(image); }
void check_argument(cl_kernel kernel) {
  for (const auto& [index, image] : shared_arguments[kernel]) require_acquired(image);
}
void check_argument(const auto& /*other*/) {}

// Makes a command check every image that it is given, directly or through a kernel.
template <auto Entry, class Result, class... Args>
void guard(Result(CL_API_CALL*& slot)(Args...)) {
  slot = [](Args... args) {
    {
      const std::scoped_lock lock(mutex);
      (check_argument(args), ...);
    }
    return (next.*Entry)(args...);
  };
}

}  // namespace

Pixels pixels_in(std::string_view mode) {
  if (mode == "zeros") return Pixels::zeros;
  return mode == "stale" ? Pixels::first_only : Pixels::delivered;
}

cl_mem share_texture(cl_context context, cl_mem_flags flags, unsigned texture, bool bgra, Pixels pixels, cl_int* code) {
  const std::optional<TextureShape> shape = complete_texture(texture);
  if (!shape) return refuse(CL_INVALID_GL_OBJECT, code);
  bgra = bgra && shape->channel_type == CL_UNORM_INT8;
  const cl_image_format format{static_cast<cl_channel_order>(bgra ? CL_BGRA : CL_RGBA), shape->channel_type};
  cl_image_desc description{};
  description.image_type = CL_MEM_OBJECT_IMAGE2D;
  description.image_width = shape->width;
  description.image_height = shape->height;
  cl_mem image = next.clCreateImage(context, flags, &format, &description, nullptr, code);
  const std::scoped_lock lock(mutex);
  if (image != nullptr) shared[image] = {.texture = texture, .shape = *shape, .bgra = bgra, .pixels = pixels};
  return image;
}

cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem* images, cl_uint waits, const cl_event* wait_list,
               cl_event* event) {
  const std::scoped_lock lock(mutex);
  for (cl_mem handle : std::span(images, count)) {
    if (!shared.contains(handle)) return CL_INVALID_MEM_OBJECT;
    for (const auto& [thread, textures] : unfinished_textures) {
      if (textures.contains(shared[handle].texture)) violation("missing glFinish: GL may still be using the texture");
    }
    require_handed_back(shared[handle]);
    shared[handle].owner = Owner::opencl;
  }
  return next.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

cl_int release(cl_command_queue queue, cl_uint count, const cl_mem* images, cl_uint waits, const cl_event* wait_list,
               cl_event* event) {
  const cl_int code = next.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  const std::scoped_lock lock(mutex);
  for (cl_mem handle : std::span(images, count)) {
    if (!shared.contains(handle)) return CL_INVALID_MEM_OBJECT;
    require_acquired(handle);
    Shared& image = shared[handle];
    image.owner = Owner::in_flight;
    image.released_on = queue;
    image.release_event = event != nullptr ? *event : nullptr;
  }
  return code;
}

void on_gl_work(unsigned texture) {
  const std::scoped_lock lock(mutex);
  unfinished_textures[std::this_thread::get_id()].insert(texture);
  for (const auto& [handle, image] : shared) {
    if (image.texture == texture) require_handed_back(image);
  }
}

void on_gl_finish() {
  const std::scoped_lock lock(mutex);
  unfinished_textures.erase(std::this_thread::get_id());
}

void on_texture_storage_lost(unsigned texture) {
  const std::scoped_lock lock(mutex);
  for (const auto& [handle, image] : shared) {
    if (image.texture == texture) violation("a texture was deleted or specified again while OpenCL shared it");
  }
}

void add_ownership_rules(cl_icd_dispatch& table) {
  next = table;
  table.clFinish = finish;
  table.clWaitForEvents = wait_for_events;
  table.clRetainMemObject = retain_memory;
  table.clReleaseMemObject = release_memory;
  table.clCreateKernel = create_kernel;
  table.clSetKernelArg = set_argument;
#define GUARD(call) guard<&cl_icd_dispatch::call>(table.call)
  GUARD(clEnqueueCopyBufferToImage);
  GUARD(clEnqueueCopyImage);
  GUARD(clEnqueueCopyImageToBuffer);
  GUARD(clEnqueueFillImage);
  GUARD(clEnqueueMapImage);
  GUARD(clEnqueueNDRangeKernel);
  GUARD(clEnqueueReadImage);
  GUARD(clEnqueueWriteImage);
#undef GUARD
}

}  // namespace simulated
