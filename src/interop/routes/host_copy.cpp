// host-copy: the result passes through host memory. It needs no extension, so it works with any pair of drivers.
#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "interop/gl/api.hpp"
#include "interop/gl/saved_state.hpp"
#include "interop/routes/route_texture.hpp"
#include "system/process/parallel.hpp"
#include "system/then_always.hpp"

namespace clview::interop {
namespace {

// Given client memory, a GPU's GL driver first copies it into a buffer of its own, on one thread. For a large frame
// that is most of the route's cost, and several threads fill a pixel buffer much sooner.
bool suits_pixel_buffer(std::size_t bytes) {
  constexpr std::size_t least_worth_threads = std::size_t{4} << 20;
  constexpr std::size_t most_to_pin = std::size_t{512} << 20;
  return bytes >= least_worth_threads && bytes <= most_to_pin;
}

using GlBuffer = GlHandle<glDeleteBuffers>;

// More threads than this only wait for memory.
constexpr int copying_threads = 8;

// Stays mapped. Pinning memory is slow, so one buffer serves every size, and grows by doubling.
class PixelBuffer {
 public:
  // The GPU fetches one part while the threads copy the next. GL must have finished the last upload.
  void upload_to(GLuint texture, Shape shape, const std::byte* pixels, int parts) {
    const int pieces = parts * copying_threads;
    const auto first_row = [&](int piece) { return shape.height * piece / pieces; };
    const auto offset = [&](int piece) { return first_row(piece) * shape.row_bytes(); };
    const auto copy_piece = [&](int piece) {
      std::memcpy(mapped_.data() + offset(piece), pixels + offset(piece), offset(piece + 1) - offset(piece));
    };
    const auto upload_whole_part = [&](int piece) {
      if ((piece + 1) % copying_threads != 0) return;
      const int first = piece + 1 - copying_threads;
      upload(texture, {shape.width, first_row(piece + 1) - first_row(first), shape.format},
             reinterpret_cast<const void*>(offset(first)), first_row(first));
      glFlush();
    };
    bind_with_room_for(shape.bytes());
    parallel_for(pieces, copy_piece, upload_whole_part, copying_threads);
  }

 private:
  void bind_with_room_for(std::size_t bytes) {
    if (bytes <= mapped_.size()) return glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
    constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const std::size_t room = std::bit_ceil(bytes);
    mapped_ = {};
    buffer_ = GlBuffer{gl_generate(glGenBuffers)};
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
    glBufferStorage(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(room), nullptr, access | GL_CLIENT_STORAGE_BIT);
    check_gl("glBufferStorage");
    void* start = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, static_cast<GLsizeiptr>(room), access);
    check_gl("glMapBufferRange");
    mapped_ = {static_cast<std::byte*>(start), room};
  }

  GlBuffer buffer_;
  std::span<std::byte> mapped_;
};

class UploadedTexture final : public RouteTexture {
 public:
  UploadedTexture(Connection opencl, std::shared_ptr<PixelBuffer> pixel_buffer, Shape shape)
      : RouteTexture(shape),
        opencl_(std::move(opencl)),
        pixel_buffer_(std::move(pixel_buffer)),
        texture_(make_texture(shape)) {}

  [[nodiscard]] unsigned texture() const override { return texture_; }

  // A CPU device's image is mapped where it lies, so the upload is the only copy. A GPU's is read to pinned memory.
  void write(const Enqueue& enqueue) override {
    if (!image_) create_image();
    cl_command_queue queue = opencl_.queue.get();
    then_always([&] { enqueue(image_.get()); }, [&] { check_cl(clFinish(queue), "clFinish"); });
    std::size_t pitch = 0;
    void* pixels = CL_CHECKED(clEnqueueMapImage, queue, image_.get(), CL_TRUE, CL_MAP_READ, origin.data(),
                              shape().region().data(), &pitch, nullptr, 0, nullptr, nullptr);
    const auto unmap = [&] {
      check_cl(clEnqueueUnmapMemObject(queue, image_.get(), pixels, 0, nullptr, nullptr), "clEnqueueUnmapMemObject");
    };
    then_always([&] { upload_mapped(pixels, pitch); }, unmap);
  }

  void upload(Shape part, const void* pixels) override {
    if (pixel_buffer_ == nullptr || !suits_pixel_buffer(part.bytes())) return RouteTexture::upload(part, pixels);
    // NVIDIA's driver is slow to update part of a texture that has never been filled.
    const int parts = std::exchange(filled_before_, true) ? 4 : 1;
    pixel_buffer_->upload_to(texture_, part, static_cast<const std::byte*>(pixels), parts);
  }

 private:
  // Only when it is first needed, since a caller who always uploads has no use for it.
  void create_image() {
    const cl_image_format format = image_format(shape());
    const cl_image_desc description = image_description(shape());
    image_.reset(CL_CHECKED(clCreateImage, opencl_.context.get(), CL_MEM_READ_WRITE, &format, &description, nullptr));
  }

  void upload_mapped(const void* pixels, std::size_t pitch) {
    const SavedGlState saved;
    if (pitch == shape().row_bytes()) {
      upload(shape(), pixels);
    } else {
      glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(pitch / shape().pixel_bytes()));
      RouteTexture::upload(shape(), pixels);
    }
    finish_upload();
  }

  Connection opencl_;
  std::shared_ptr<PixelBuffer> pixel_buffer_;  // null where it would gain nothing
  GlTexture texture_;
  ClImage image_;
  bool filled_before_ = false;
};

}  // namespace

TextureMaker open_host_copy(const Connection& opencl) {
  const bool buffered = !is_a(CL_DEVICE_TYPE_CPU, opencl.device) && has_gl_extension("GL_ARB_buffer_storage");
  return [opencl, pixel_buffer = buffered ? std::make_shared<PixelBuffer>() : nullptr](Shape shape) {
    return std::make_unique<UploadedTexture>(opencl, pixel_buffer, shape);
  };
}

}  // namespace clview::interop
