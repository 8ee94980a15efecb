#pragma once

#include <memory>
#include <span>

#include "compute/device/session.hpp"
#include "compute/plan/plan.hpp"

// Making, filling, copying and reading surfaces, whether they are images or buffers.
namespace clview {

struct DeviceSurface {
  Storage shape;
  cl::Memory memory;
  Size room;  // the whole image's size, which is more than the shape's only if that is elastic

  // A buffer may be larger than its use too, so that dragging a size does not allocate at every step.
  [[nodiscard]] bool can_hold(const Storage& wanted) const;
};

// The formats of one and two channels that the context's images can have.
std::vector<PixelFormat> gray_image_formats(const cl::Context& context);

// Spare room pays only where sizes are about to change. An elastic image grows from the room that it had.
DeviceSurface allocate(const Session& session, const Storage& shape, bool spare_room = false, Size old_room = {});
cl::Buffer allocate_buffer(const Session& session, std::size_t bytes);

// Whether kernels can work on host memory of this shape where it lies.
bool works_in_place(const Session& session, const Storage& shape);

// The pixels are followed by slack_bytes, as an Image's are. owner is kept until the driver has finished with the
// pixels.
DeviceSurface wrap(const Session& session, const Storage& shape, const std::byte* pixels, cl_mem_flags access,
                   std::shared_ptr<const void> owner);

// An image whose pixels lie in host memory, which outlives it.
DeviceSurface image_over(const Session& session, const Storage& shape, std::byte* pixels);

// For a surface that allocate made in host memory, which no queued command uses.
void discard_rows(const DeviceSurface& surface, int count);

// Enqueues zeros for a buffer.
void clear(const Session& session, const DeviceSurface& surface);

// Both wait.
void write_pixels(const Session& session, const DeviceSurface& surface, std::span<const std::byte> pixels);
void read_pixels(const Session& session, const DeviceSurface& surface, std::span<std::byte> pixels);

cl::Event enqueue_copy(const Session& session, const DeviceSurface& from, const DeviceSurface& to);

// A buffer as host memory, for as long as this lives. Making it waits for the queue.
class MappedBuffer {
 public:
  MappedBuffer(const Session& session, const cl::Memory& buffer, std::size_t bytes, cl_map_flags access);
  ~MappedBuffer();
  MappedBuffer(const MappedBuffer&) = delete;
  MappedBuffer& operator=(const MappedBuffer&) = delete;

  [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }

 private:
  cl::CommandQueue queue_;
  cl::Buffer buffer_;
  std::span<std::byte> bytes_;
};

}  // namespace clview
