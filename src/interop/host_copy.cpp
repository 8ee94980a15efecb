// host-copy: the result passes through host memory. It needs no extension, so it works with any pair of drivers.
#include "interop/host_copy.hpp"

#include <algorithm>
#include <cstring>
#include <future>
#include <vector>

namespace clview {
namespace {

// Given client memory, a GPU's GL driver first copies it into a buffer of its own, on one thread. For a large frame
// that is most of the route's cost, and several threads fill a pixel buffer in less than half the time.
constexpr std::size_t large_frame_bytes = std::size_t{4} << 20;
constexpr std::size_t copy_threads = 4;

// Pinning memory is slow, so the pixel buffer has one size, which holds a 4K frame. More goes through it in bands.
constexpr std::size_t pixel_buffer_bytes = std::size_t{32} << 20;

void copy_in_parallel(std::span<const std::byte> from, std::byte* to) {
  const auto copy_part = [=](std::size_t part) {
    const std::size_t begin = from.size() * part / copy_threads;
    const std::size_t end = from.size() * (part + 1) / copy_threads;
    std::memcpy(to + begin, from.data() + begin, end - begin);
  };
  std::vector<std::future<void>> others;  // each waits for its thread as it goes
  for (std::size_t part = 1; part < copy_threads; ++part)
    others.push_back(std::async(std::launch::async, copy_part, part));
  copy_part(0);
}

// While a pixel buffer is bound, every upload reads from it, the viewer's too.
struct PixelBufferBinding {
  explicit PixelBufferBinding(GLuint buffer) { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer); }
  PixelBufferBinding(const PixelBufferBinding&) = delete;
  PixelBufferBinding& operator=(const PixelBufferBinding&) = delete;
  ~PixelBufferBinding() { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); }
};

GlBuffer make_pixel_buffer() {
  GlBuffer buffer{gl_generate(glGenBuffers)};
  const PixelBufferBinding binding(buffer);
  glBufferData(GL_PIXEL_UNPACK_BUFFER, pixel_buffer_bytes, nullptr, GL_STREAM_DRAW);
  check_gl("glBufferData");
  return buffer;
}

class UploadedTexture final : public Surface {
 public:
  UploadedTexture(std::shared_ptr<GlBuffer> pixel_buffer, Size size, Depth depth)
      : pixel_buffer_(std::move(pixel_buffer)), size_(size), depth_(depth), texture_(make_texture(size, depth)) {}

  [[nodiscard]] GLuint texture() const override { return texture_; }

  // A CPU device's result is mapped where it lies, so the upload is the only copy. A GPU's is read to pinned memory.
  void fill(const Producer& producer) override {
    const std::span<const std::byte> pixels = producer.run_and_map();
    if (pixel_buffer_ != nullptr && pixels.size() >= large_frame_bytes) {
      upload_through_pixel_buffer(pixels);
    } else {
      upload(texture_, size_, depth_, pixels.data());
      glFinish();  // or the upload's time would be charged to drawing
    }
    check_gl("glTexSubImage2D");
  }

 private:
  void upload_through_pixel_buffer(std::span<const std::byte> pixels) {
    if (*pixel_buffer_ == 0) *pixel_buffer_ = make_pixel_buffer();
    const PixelBufferBinding binding(*pixel_buffer_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    const std::size_t row_bytes = size_.width * pixel_bytes(depth_);
    const int band_rows = static_cast<int>(pixel_buffer_bytes / row_bytes);
    for (int top = 0; top < size_.height; top += band_rows) {
      const int rows = std::min(band_rows, size_.height - top);
      const std::span<const std::byte> band = pixels.subspan(top * row_bytes, rows * row_bytes);
      void* mapped = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, static_cast<GLsizeiptr>(band.size()),
                                      GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
      check_gl("glMapBufferRange");
      copy_in_parallel(band, static_cast<std::byte*>(mapped));
      glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top, size_.width, rows, GL_RGBA, texture_format(depth_).sample_type,
                      nullptr);
      glFinish();  // the buffer is free again, so the next map need not synchronise
    }
  }

  std::shared_ptr<GlBuffer> pixel_buffer_;  // one for all sizes, made on first use; null for a CPU device
  Size size_;
  Depth depth_;
  GlTexture texture_;
};

}  // namespace

SurfaceMaker open_host_copy(const Device& device) {
  const auto pixel_buffer = device.kind == DeviceKind::cpu ? nullptr : std::make_shared<GlBuffer>();
  return
      [pixel_buffer](Size size, Depth depth) { return std::make_unique<UploadedTexture>(pixel_buffer, size, depth); };
}

}  // namespace clview
