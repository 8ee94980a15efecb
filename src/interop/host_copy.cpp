// host-copy: the result passes through host memory. It needs no extension, so it works with any pair of drivers.
#include "interop/host_copy.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <future>
#include <thread>
#include <vector>

namespace clview {
namespace {

// Given client memory, a GPU's GL driver first copies it into a buffer of its own, on one thread. For a large frame
// that is most of the route's cost, and several threads fill a pixel buffer much sooner.
bool suits_pixel_buffer(std::size_t bytes) {
  constexpr std::size_t least_worth_threads = std::size_t{4} << 20;
  constexpr std::size_t most_to_pin = std::size_t{512} << 20;
  return bytes >= least_worth_threads && bytes <= most_to_pin;
}

void copy_in_parallel(std::span<const std::byte> from, std::byte* to) {
  const std::size_t parts = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  const auto copy_part = [=](std::size_t part) {
    const std::size_t begin = from.size() * part / parts;
    const std::size_t end = from.size() * (part + 1) / parts;
    std::memcpy(to + begin, from.data() + begin, end - begin);
  };
  std::vector<std::future<void>> others;  // each waits for its thread as it goes
  for (std::size_t part = 1; part < parts; ++part) others.push_back(std::async(std::launch::async, copy_part, part));
  copy_part(0);
}

// Pinning memory is slow, so one buffer serves every size, and grows by doubling.
class PixelBuffer {
 public:
  // GL must have finished the last upload.
  void upload_to(GLuint texture, Size size, Depth depth, std::span<const std::byte> pixels) {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
    const auto fill_and_upload = [&] {
      fill(pixels);
      upload(texture, size, depth, nullptr);  // an offset into the bound buffer
    };
    then_always(fill_and_upload, [] { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); });
  }

 private:
  void fill(std::span<const std::byte> pixels) {
    if (capacity_ < pixels.size()) {
      const std::size_t grown = std::bit_ceil(pixels.size());
      capacity_ = 0;
      glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(grown), nullptr, GL_STREAM_DRAW);
      check_gl("glBufferData");
      capacity_ = grown;
    }
    void* mapped = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, static_cast<GLsizeiptr>(pixels.size()),
                                    GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    check_gl("glMapBufferRange");
    then_always([&] { copy_in_parallel(pixels, static_cast<std::byte*>(mapped)); },
                [] { glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER); });
  }

  GlBuffer buffer_{gl_generate(glGenBuffers)};
  std::size_t capacity_ = 0;
};

class UploadedTexture final : public Surface {
 public:
  UploadedTexture(std::shared_ptr<PixelBuffer> pixel_buffer, Size size, Depth depth)
      : pixel_buffer_(std::move(pixel_buffer)), size_(size), depth_(depth), texture_(make_texture(size, depth)) {}

  [[nodiscard]] GLuint texture() const override { return texture_; }

  // A CPU device's result is mapped where it lies, so the upload is the only copy. A GPU's is read to pinned memory.
  void fill(const Producer& producer) override {
    const std::span<const std::byte> pixels = producer.run_and_map();
    if (pixel_buffer_ != nullptr && suits_pixel_buffer(pixels.size())) {
      pixel_buffer_->upload_to(texture_, size_, depth_, pixels);
    } else {
      upload(texture_, size_, depth_, pixels.data());
    }
    glFinish();  // frees the pixel buffer, and keeps the upload's time from being charged to drawing
    check_gl("glTexSubImage2D");
  }

 private:
  std::shared_ptr<PixelBuffer> pixel_buffer_;  // null for a CPU device
  Size size_;
  Depth depth_;
  GlTexture texture_;
};

}  // namespace

SurfaceMaker open_host_copy(const Device& device) {
  const auto pixel_buffer = device.kind == DeviceKind::cpu ? nullptr : std::make_shared<PixelBuffer>();
  return
      [pixel_buffer](Size size, Depth depth) { return std::make_unique<UploadedTexture>(pixel_buffer, size, depth); };
}

}  // namespace clview
