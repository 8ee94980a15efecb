#include "compute/device/memory.hpp"

#include <algorithm>

#include "system/process/pages.hpp"

namespace clview {
namespace {

using Region = std::array<cl::size_type, 3>;
constexpr Region origin{};

Region region(const Storage& shape) {
  return {static_cast<cl::size_type>(shape.size.width), static_cast<cl::size_type>(shape.size.height), 1};
}

cl::Buffer as_buffer(const cl::Memory& memory) { return cl::Buffer(memory(), true); }
cl::Image2D as_image(const cl::Memory& memory) { return cl::Image2D(memory(), true); }

void CL_CALLBACK release_owner(cl_mem /*buffer*/, void* owner) {
  delete static_cast<std::shared_ptr<const void>*>(owner);
}

cl::Buffer buffer_over(const Session& session, const std::byte* start, std::size_t bytes, cl_mem_flags access,
                       std::shared_ptr<const void> owner) {
  cl::Buffer buffer(session.context(), access | CL_MEM_USE_HOST_PTR, bytes, const_cast<std::byte*>(start));
  buffer.setDestructorCallback(release_owner, new std::shared_ptr<const void>(std::move(owner)));
  return buffer;
}

}  // namespace

bool DeviceSurface::can_hold(const Storage& wanted) const {
  if (memory() == nullptr || shape.memory != wanted.memory) return false;
  if (shape.memory == Memory::image) return shape == wanted;
  const std::size_t bytes = memory.getInfo<CL_MEM_SIZE>();
  return bytes >= wanted.bytes() && bytes <= 4 * wanted.bytes();
}

cl::Buffer allocate_buffer(const Session& session, std::size_t bytes) {
  if (session.device().kind != DeviceKind::cpu) return {session.context(), CL_MEM_READ_WRITE, bytes};
  // Our own pages are huge ones, and a lack of them is an error rather than a crash in the driver.
  const std::shared_ptr<std::byte[]> pages = allocate_pages(bytes);
  return buffer_over(session, pages.get(), bytes, CL_MEM_READ_WRITE, pages);
}

DeviceSurface allocate(const Session& session, const Storage& shape, Room room) {
  if (shape.memory == Memory::buffer) {
    const std::size_t spare = room == Room::spare ? shape.bytes() / 8 : 0;
    return {shape, allocate_buffer(session, std::min(shape.bytes() + spare, session.device().limits.allocation))};
  }
  constexpr std::array<cl_channel_type, 3> types{CL_UNORM_INT8, CL_UNORM_INT16, CL_FLOAT};
  const cl::ImageFormat format(CL_RGBA, types[static_cast<int>(shape.depth)]);
  return {shape, cl::Image2D(session.context(), CL_MEM_READ_WRITE, format, shape.size.width, shape.size.height)};
}

bool works_in_place(const Session& session, const Storage& shape) {
  return shape.memory == Memory::buffer && session.device().kind == DeviceKind::cpu;
}

DeviceSurface wrap(const Session& session, const Storage& shape, const std::byte* pixels, cl_mem_flags access,
                   std::shared_ptr<const void> owner) {
  return {shape, buffer_over(session, pixels, shape.bytes(), access, std::move(owner))};
}

void discard_rows(const DeviceSurface& surface, int count) {
  discard_pages(static_cast<std::byte*>(surface.memory.getInfo<CL_MEM_HOST_PTR>()),
                surface.shape.bytes() / surface.shape.size.height * count);
}

void write_pixels(const Session& session, const DeviceSurface& surface, std::span<const std::byte> pixels) {
  if (surface.shape.memory == Memory::image) {
    session.queue().enqueueWriteImage(as_image(surface.memory), CL_TRUE, origin, region(surface.shape), 0, 0,
                                      pixels.data());
  } else {
    session.queue().enqueueWriteBuffer(as_buffer(surface.memory), CL_TRUE, 0, surface.shape.bytes(), pixels.data());
  }
}

void read_pixels(const Session& session, const DeviceSurface& surface, std::span<std::byte> pixels) {
  if (surface.shape.memory == Memory::image) {
    session.queue().enqueueReadImage(as_image(surface.memory), CL_TRUE, origin, region(surface.shape), 0, 0,
                                     pixels.data());
  } else {
    session.queue().enqueueReadBuffer(as_buffer(surface.memory), CL_TRUE, 0, surface.shape.bytes(), pixels.data());
  }
}

cl::Event enqueue_copy(const Session& session, const DeviceSurface& from, const DeviceSurface& to) {
  const cl::CommandQueue& queue = session.queue();
  const Region all = region(from.shape);
  const bool from_image = from.shape.memory == Memory::image;
  const bool to_image = to.shape.memory == Memory::image;
  cl::Event event;
  if (from_image && to_image) {
    queue.enqueueCopyImage(as_image(from.memory), as_image(to.memory), origin, origin, all, nullptr, &event);
  } else if (from_image) {
    queue.enqueueCopyImageToBuffer(as_image(from.memory), as_buffer(to.memory), origin, all, 0, nullptr, &event);
  } else if (to_image) {
    queue.enqueueCopyBufferToImage(as_buffer(from.memory), as_image(to.memory), 0, origin, all, nullptr, &event);
  } else {
    queue.enqueueCopyBuffer(as_buffer(from.memory), as_buffer(to.memory), 0, 0, from.shape.bytes(), nullptr, &event);
  }
  return event;
}

MappedBuffer::MappedBuffer(const Session& session, const cl::Memory& buffer, std::size_t bytes, cl_map_flags access)
    : queue_(session.queue()),
      buffer_(as_buffer(buffer)),
      bytes_(static_cast<std::byte*>(queue_.enqueueMapBuffer(buffer_, CL_TRUE, access, 0, bytes)), bytes) {}

MappedBuffer::~MappedBuffer() { clEnqueueUnmapMemObject(queue_(), buffer_(), bytes_.data(), 0, nullptr, nullptr); }

}  // namespace clview
