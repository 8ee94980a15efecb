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

  // A buffer may be larger than its use, so that dragging a size does not allocate at every step.
  [[nodiscard]] bool can_hold(const Storage& wanted) const;
};

// Spare room pays only where sizes are about to change.
enum class Room { exact, spare };

DeviceSurface allocate(const Session& session, const Storage& shape, Room room = Room::exact);
cl::Buffer allocate_buffer(const Session& session, std::size_t bytes);

// Whether kernels can work on host memory of this shape where it lies.
bool works_in_place(const Session& session, const Storage& shape);

// owner is kept until the driver has finished with the pixels.
DeviceSurface wrap(const Session& session, const Storage& shape, const std::byte* pixels, cl_mem_flags access,
                   std::shared_ptr<const void> owner);

// For a surface that allocate made in host memory, which no queued command uses.
void discard_rows(const DeviceSurface& surface, int count);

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
