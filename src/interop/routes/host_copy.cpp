// host-copy: the result passes through host memory. It needs no extension, so it works with any pair of drivers.
#include "interop/routes/host_copy.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "system/process/parallel.hpp"

namespace clview {
namespace {

// Given client memory, a GPU's GL driver first copies it into a buffer of its own, on one thread. For a large frame
// that is most of the route's cost, and several threads fill a pixel buffer much sooner.
bool suits_pixel_buffer(std::size_t bytes) {
  constexpr std::size_t least_worth_threads = std::size_t{4} << 20;
  constexpr std::size_t most_to_pin = std::size_t{512} << 20;
  return GLAD_GL_ARB_buffer_storage != 0 && bytes >= least_worth_threads && bytes <= most_to_pin;
}

// More threads than this only wait for memory.
constexpr int copying_threads = 8;

// Stays mapped. Pinning memory is slow, so one buffer serves every size, and grows by doubling.
class PixelBuffer {
 public:
  // The GPU fetches one part while the threads copy the next. GL must have finished the last upload.
  void upload_to(GLuint texture, Size size, Depth depth, std::span<const std::byte> pixels, int parts) {
    const std::size_t row_bytes = pixels.size() / size.height;
    const int pieces = parts * copying_threads;
    const auto first_row = [&](int piece) { return size.height * piece / pieces; };
    const auto copy_piece = [&](int piece) {
      const std::size_t offset = first_row(piece) * row_bytes;
      std::memcpy(mapped_.data() + offset, pixels.data() + offset, first_row(piece + 1) * row_bytes - offset);
    };
    const auto upload_whole_part = [&](int piece) {
      if ((piece + 1) % copying_threads != 0) return;
      const int top = first_row(piece + 1 - copying_threads);
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top, size.width, first_row(piece + 1) - top, GL_RGBA,
                      texture_format(depth).sample_type, reinterpret_cast<const void*>(top * row_bytes));
      glFlush();
    };
    const auto upload_all = [&] {
      bind_with_room_for(pixels.size());
      glBindTexture(GL_TEXTURE_2D, texture);
      parallel_for(pieces, copy_piece, upload_whole_part, copying_threads);
    };
    then_always(upload_all, [] { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); });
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
  UploadedTexture(std::shared_ptr<PixelBuffer> pixel_buffer, Size size, Depth depth)
      : pixel_buffer_(std::move(pixel_buffer)), depth_(depth), texture_(make_texture(size, depth)) {}

  [[nodiscard]] GLuint texture() const override { return texture_; }

  // A CPU device's result is mapped where it lies, so the upload is the only copy. A GPU's is read to pinned memory.
  void fill(Size size, const Producer& producer) override {
    const std::span<const std::byte> pixels = producer.run_and_map();
    if (pixel_buffer_ != nullptr && suits_pixel_buffer(pixels.size())) {
      // NVIDIA's driver is slow to update part of a texture that has never been filled.
      pixel_buffer_->upload_to(texture_, size, depth_, pixels, std::exchange(filled_before_, true) ? 4 : 1);
    } else {
      upload(texture_, size, depth_, pixels.data());
    }
    glFinish();  // frees the pixel buffer, and keeps the upload's time from being charged to drawing
    check_gl("glTexSubImage2D");
  }

 private:
  std::shared_ptr<PixelBuffer> pixel_buffer_;  // null for a CPU device
  Depth depth_;
  GlTexture texture_;
  bool filled_before_ = false;
};

}  // namespace

TextureMaker open_host_copy(const Device& device) {
  const auto pixel_buffer = device.kind == DeviceKind::cpu ? nullptr : std::make_shared<PixelBuffer>();
  return
      [pixel_buffer](Size size, Depth depth) { return std::make_unique<UploadedTexture>(pixel_buffer, size, depth); };
}

}  // namespace clview
