#pragma once

#include "interop/gl/texture.hpp"
#include "interop/opencl.hpp"

namespace clview::interop {

using Enqueue = std::function<void(cl_mem)>;

// A GL texture of one shape, and one route's way of filling it. Its methods are as SharedImage's, except that the
// caller saves GL's state around the constructor and upload, and calls glFinish before write.
class RouteTexture {
 public:
  explicit RouteTexture(Shape shape) : shape_(shape) {}
  RouteTexture(const RouteTexture&) = delete;
  RouteTexture& operator=(const RouteTexture&) = delete;
  virtual ~RouteTexture() = default;

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] virtual unsigned texture() const = 0;
  virtual void write(const Enqueue& enqueue) = 0;
  virtual void upload(Shape part, const void* pixels) { interop::upload(texture(), part, pixels); }

 private:
  Shape shape_;
};

// An open route. Its textures may outlive it.
using TextureMaker = std::function<std::unique_ptr<RouteTexture>(Shape)>;

// Each throws the reason if a driver lacks something.
TextureMaker open_gl_sharing(const Connection& opencl);  // whose context is from make_sharing_context
TextureMaker open_external_memory(const Connection& opencl);
TextureMaker open_host_copy(const Connection& opencl);

// A context that can use the current GL context's textures. Throws the reason if the device cannot have one.
cl_context make_sharing_context(cl_device_id device);

// Throws unless patterns that OpenCL writes come back from GL unchanged, in every format.
// Drivers have been seen to accept every call and deliver zeros.
void self_test(const TextureMaker& make_route_texture, cl_command_queue queue);

inline cl_image_format image_format(Shape shape) {
  constexpr std::array<cl_channel_type, 3> channel_types{CL_UNORM_INT8, CL_UNORM_INT16, CL_FLOAT};
  return {CL_RGBA, channel_types.at(static_cast<int>(shape.format))};
}

inline cl_image_desc image_description(Shape shape) {
  cl_image_desc description{};
  description.image_type = CL_MEM_OBJECT_IMAGE2D;
  description.image_width = shape.width;
  description.image_height = shape.height;
  return description;
}

}  // namespace clview::interop
