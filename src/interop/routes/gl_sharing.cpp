// gl-sharing (cl_khr_gl_sharing): GL makes the texture, OpenCL wraps it as an image, and kernels write it.
#include "interop/device_choice.hpp"
#include "interop/gl/api.hpp"
#include "interop/gl/properties.hpp"
#include "interop/routes/route_texture.hpp"
#include "system/then_always.hpp"

namespace clview::interop {

// Step 1: name the GL context when the OpenCL context is made. It cannot be added later.
cl_context make_sharing_context(cl_device_id device) {
  if (const std::string obstacle = obstacle_to_sharing(device); !obstacle.empty()) throw Error(obstacle);
  return CL_CHECKED(clCreateContext, current_gl_properties(platform_of(device)).data(), 1, &device, nullptr, nullptr);
}

namespace {

class SharedTexture final : public RouteTexture {
 public:
  // Step 2: wrap a complete texture. It must never be specified again, so another size is another SharedTexture.
  SharedTexture(Connection opencl, Shape shape)
      : RouteTexture(shape), opencl_(std::move(opencl)), texture_(make_texture(shape)) {
    glFinish();  // ROCm looks at it from a GL context of its own
    image_.reset(
        CL_CHECKED(clCreateFromGLTexture, opencl_.context.get(), CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, texture()));
  }

  [[nodiscard]] unsigned texture() const override { return texture_; }

  // Step 3, each frame: only one API may use the texture at a time, and each must finish before the other starts.
  // GL has finished already.
  void write(const Enqueue& enqueue) override {
    cl_command_queue queue = opencl_.queue.get();
    cl_mem image = image_.get();
    check_cl(clEnqueueAcquireGLObjects(queue, 1, &image, 0, nullptr, nullptr), "clEnqueueAcquireGLObjects");
    const auto hand_back = [&] {
      const cl_int code = clEnqueueReleaseGLObjects(queue, 1, &image, 0, nullptr, nullptr);
      check_cl(clFinish(queue), "clFinish");
      check_cl(code, "clEnqueueReleaseGLObjects");
    };
    then_always([&] { enqueue(image); }, hand_back);
  }

 private:
  Connection opencl_;
  GlTexture texture_;
  ClImage image_;  // after the texture, so that it is released first
};

}  // namespace

TextureMaker open_gl_sharing(const Connection& opencl) {
  return [opencl](Shape shape) { return std::make_unique<SharedTexture>(opencl, shape); };
}

}  // namespace clview::interop
