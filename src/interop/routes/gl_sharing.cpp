// gl-sharing (cl_khr_gl_sharing): GL makes the texture, OpenCL wraps it as an image, and the last kernel writes it.
#include "interop/routes/gl_sharing.hpp"

#include <CL/cl_icd.h>

#include "interop/gl/properties.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

// The loader offers clGetGLContextInfoKHR for every platform, and then jumps through the platform's dispatch table,
// where a driver without sharing (Mesa 22's) leaves a null. cl_khr_icd puts that table first in every handle.
bool can_be_asked(const Device& device) {
  return lists_extension(device, "cl_khr_gl_sharing") ||
         (*reinterpret_cast<const cl_icd_dispatch* const*>(device.platform()))->clGetGLContextInfoKHR != nullptr;
}

}  // namespace

// Step 1: ask which device runs the GL context. The extension string is no guide: some drivers share without
// listing cl_khr_gl_sharing, and on a machine with two GPUs both list it.
void require_sharing_device(const Device& device) {
  const GlProperties properties = current_gl_properties(device.platform);
  if (properties.window_system == "CGL" && device.kind == DeviceKind::gpu) return;  // macOS has no such question
  if (!can_be_asked(device)) throw Error("the OpenCL driver does not implement cl_khr_gl_sharing");
  const auto ask = extension_function<decltype(clGetGLContextInfoKHR)>(device, "clGetGLContextInfoKHR");
  cl_device_id answer = nullptr;
  std::size_t answer_size = 0;
  const cl_int code =
      ask(properties.list.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id), &answer, &answer_size);
  if (code != CL_SUCCESS) {
    throw Error("the OpenCL driver cannot share with this {} context (clGetGLContextInfoKHR failed with {})",
                properties.window_system, error_name(code));
  }
  if (answer_size == 0 || answer == nullptr) {
    throw Error("the OpenCL driver has no device that shares with this {} context", properties.window_system);
  }
  if (answer != device.handle()) {
    throw Error("the window is drawn by another device, {}", cl::Device(answer, true).getInfo<CL_DEVICE_NAME>());
  }
}

// Step 2: name the GL context when the OpenCL context is made. It cannot be added later.
cl::Context make_sharing_context(const Device& device) {
  require_sharing_device(device);
  return {device.handle, current_gl_properties(device.platform).list.data()};
}

namespace {

class SharedTexture final : public RouteTexture {
 public:
  // Step 3: wrap a complete texture. It must never be specified again, so another size is another SharedTexture.
  SharedTexture(cl::CommandQueue queue, Size size, Depth depth)
      : queue_(std::move(queue)), texture_(make_texture(size, depth)) {
    glFinish();
    cl_int code = CL_SUCCESS;
    image_ = clCreateFromGLTexture(queue_.getInfo<CL_QUEUE_CONTEXT>()(), CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, texture_,
                                   &code);
    check_cl(code, "clCreateFromGLTexture");
  }

  [[nodiscard]] GLuint texture() const override { return texture_; }

  // Step 4, each frame: only one API may use the texture at a time, and each must finish before the other starts.
  // GL's glFinish is the caller's, since it belongs in the context that drew.
  void fill(Size /*size*/, const Producer& producer) override {
    check_cl(clEnqueueAcquireGLObjects(queue_(), 1, &image_(), 0, nullptr, nullptr), "clEnqueueAcquireGLObjects");
    then_always([&] { producer.enqueue_into(image_); }, [&] { hand_back(); });
  }

 private:
  void hand_back() {
    const cl_int code = clEnqueueReleaseGLObjects(queue_(), 1, &image_(), 0, nullptr, nullptr);
    queue_.finish();
    check_cl(code, "clEnqueueReleaseGLObjects");
  }

  cl::CommandQueue queue_;
  GlTexture texture_;
  cl::Image2D image_;  // after the texture, so that it is released first
};

}  // namespace

TextureMaker open_gl_sharing(const cl::CommandQueue& queue) {
  return [queue](Size size, Depth depth) { return std::make_unique<SharedTexture>(queue, size, depth); };
}

}  // namespace clview
