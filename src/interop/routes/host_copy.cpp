// host-copy: the result passes through host memory. It needs no extension, so it works with any pair of drivers.
#include "interop/routes/host_copy.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <deque>
#include <future>
#include <latch>
#include <thread>
#include <vector>

namespace clview {
namespace {

// Given client memory, a GPU's GL driver first copies it into a buffer of its own, on one thread. For a large frame
// that is most of the route's cost, and several threads fill a pixel buffer much sooner.
bool suits_pixel_buffer(std::size_t bytes) {
  constexpr std::size_t least_worth_threads = std::size_t{4} << 20;
  constexpr std::size_t most_to_pin = std::size_t{512} << 20;
  return GLAD_GL_ARB_buffer_storage != 0 && bytes >= least_worth_threads && bytes <= most_to_pin;
}

// One of `parts` nearly equal runs of a sequence.
struct Part {
  Part(std::size_t total, std::size_t part, std::size_t parts)
      : begin(total * part / parts), size(total * (part + 1) / parts - begin) {}
  std::size_t begin;
  std::size_t size;
};

// Copies on several threads, band after band, and calls on_band as the rows of each are complete.
void copy_in_bands(std::span<const std::byte> from, std::byte* to, std::size_t rows, std::size_t bands,
                   const auto& on_band) {
  const std::size_t row_bytes = from.size() / rows;
  const unsigned threads = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  std::deque<std::latch> copied;
  while (copied.size() < bands) copied.emplace_back(threads);

  const auto copy_share = [&](unsigned thread) {
    for (std::size_t index = 0; index < bands; ++index) {
      const Part band(rows, index, bands);
      const Part share(band.size * row_bytes, thread, threads);
      const std::size_t offset = band.begin * row_bytes + share.begin;
      std::memcpy(to + offset, from.data() + offset, share.size);
      copied[index].count_down();
    }
  };
  std::vector<std::future<void>> workers;  // each waits for its thread as it goes
  for (unsigned thread = 0; thread < threads; ++thread)
    workers.push_back(std::async(std::launch::async, copy_share, thread));
  for (std::size_t index = 0; index < bands; ++index) {
    copied[index].wait();
    on_band(Part(rows, index, bands));
  }
}

// Stays mapped. Pinning memory is slow, so one buffer serves every size, and grows by doubling.
class PixelBuffer {
 public:
  // The GPU fetches one band while the threads copy the next. GL must have finished the last upload.
  void upload_to(GLuint texture, Size size, Depth depth, std::span<const std::byte> pixels, std::size_t bands) {
    const auto upload_band = [&](const Part& band) {
      const std::size_t offset = band.begin * size.width * rgba(depth).pixel_bytes();
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, static_cast<GLint>(band.begin), size.width, static_cast<GLsizei>(band.size),
                      GL_RGBA, texture_format(depth).sample_type, reinterpret_cast<const void*>(offset));
      glFlush();
    };
    const auto upload_all = [&] {
      bind_with_room_for(pixels.size());
      glBindTexture(GL_TEXTURE_2D, texture);
      copy_in_bands(pixels, mapped_.data(), size.height, bands, upload_band);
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
      : pixel_buffer_(std::move(pixel_buffer)), size_(size), depth_(depth), texture_(make_texture(size, depth)) {}

  [[nodiscard]] GLuint texture() const override { return texture_; }

  // A CPU device's result is mapped where it lies, so the upload is the only copy. A GPU's is read to pinned memory.
  void fill(const Producer& producer) override {
    const std::span<const std::byte> pixels = producer.run_and_map();
    if (pixel_buffer_ != nullptr && suits_pixel_buffer(pixels.size())) {
      // NVIDIA's driver is slow to update part of a texture that has never been filled.
      pixel_buffer_->upload_to(texture_, size_, depth_, pixels, std::exchange(filled_before_, true) ? 4 : 1);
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
  bool filled_before_ = false;
};

}  // namespace

TextureMaker open_host_copy(const Device& device) {
  const auto pixel_buffer = device.kind == DeviceKind::cpu ? nullptr : std::make_shared<PixelBuffer>();
  return
      [pixel_buffer](Size size, Depth depth) { return std::make_unique<UploadedTexture>(pixel_buffer, size, depth); };
}

}  // namespace clview
