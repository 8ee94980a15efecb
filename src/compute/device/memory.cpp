#include "compute/device/memory.hpp"

#include <algorithm>

#include "core/image/room.hpp"
#include "system/process/pages.hpp"

namespace clview {
namespace {

using Region = std::array<cl::size_type, 3>;
constexpr Region origin{};

Region region(const Storage& shape) {
  return {static_cast<cl::size_type>(shape.size.width), static_cast<cl::size_type>(shape.size.height), 1};
}

cl::ImageFormat image_format(PixelFormat format) {
  const cl_channel_order order = format.channels == 1 ? CL_R : format.channels == 2 ? CL_RG : CL_RGBA;
  const cl_channel_type type = format.depth == Depth::u8    ? CL_UNORM_INT8
                               : format.depth == Depth::u16 ? CL_UNORM_INT16
                                                            : CL_FLOAT;
  return {order, type};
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
  if (shape.memory == Memory::image)
    return shape.format == wanted.format && (wanted.elastic ? room_suits(room, wanted.size) : room == wanted.size);
  const std::size_t bytes = memory.getInfo<CL_MEM_SIZE>();
  const std::size_t needed = wanted.bytes() + slack_bytes;
  return bytes >= needed && bytes <= (wanted.elastic ? most_room_to_spare : 4) * needed;
}

std::vector<PixelFormat> gray_image_formats(const cl::Context& context) {
  std::vector<cl::ImageFormat> offered;
  context.getSupportedImageFormats(CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, &offered);
  std::vector<PixelFormat> formats;
  for (const Depth depth : {Depth::u8, Depth::u16, Depth::f32}) {
    for (const int channels : {1, 2}) {
      const auto matches = [wanted = image_format({channels, depth})](const cl::ImageFormat& format) {
        return format.image_channel_order == wanted.image_channel_order &&
               format.image_channel_data_type == wanted.image_channel_data_type;
      };
      if (std::ranges::any_of(offered, matches)) formats.push_back({channels, depth});
    }
  }
  return formats;
}

cl::Buffer allocate_buffer(const Session& session, std::size_t bytes) {
  if (session.device().kind != DeviceKind::cpu) return {session.context(), CL_MEM_READ_WRITE, bytes};
  // Our own pages are huge ones, and a lack of them is an error rather than a crash in the driver.
  const std::shared_ptr<std::byte[]> pages = allocate_pages(bytes);
  return buffer_over(session, pages.get(), bytes, CL_MEM_READ_WRITE, pages);
}

DeviceSurface allocate(const Session& session, const Storage& shape, bool spare_room, Size old_room) {
  const DeviceLimits& limits = session.device().limits;
  if (shape.memory == Memory::buffer) {
    const std::size_t spare = shape.elastic ? shape.bytes() / 2 : spare_room ? shape.bytes() / 8 : 0;
    return {shape, allocate_buffer(session, std::min(shape.bytes() + slack_bytes + spare, limits.allocation))};
  }
  Size room = grown_room(old_room, shape.size, static_cast<int>(std::min(limits.image_width, limits.image_height)));
  if (!shape.elastic || room.pixels() * shape.format.pixel_bytes() > limits.allocation) room = shape.size;
  return {shape, cl::Image2D(session.context(), CL_MEM_READ_WRITE, image_format(shape.format), room.width, room.height),
          room};
}

bool works_in_place(const Session& session, const Storage& shape) {
  return shape.memory == Memory::buffer && session.device().kind == DeviceKind::cpu;
}

DeviceSurface wrap(const Session& session, const Storage& shape, const std::byte* pixels, cl_mem_flags access,
                   std::shared_ptr<const void> owner) {
  return {shape, buffer_over(session, pixels, shape.bytes() + slack_bytes, access, std::move(owner))};
}

DeviceSurface image_over(const Session& session, const Storage& shape, std::byte* pixels) {
  return {shape,
          cl::Image2D(session.context(), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, image_format(shape.format),
                      shape.size.width, shape.size.height, 0, pixels),
          shape.size};
}

void discard_rows(const DeviceSurface& surface, int count) {
  discard_pages(static_cast<std::byte*>(surface.memory.getInfo<CL_MEM_HOST_PTR>()),
                surface.shape.bytes() / surface.shape.size.height * count);
}

void clear(const Session& session, const DeviceSurface& surface) {
  session.queue().enqueueFillBuffer(as_buffer(surface.memory), cl_uchar{0}, 0, surface.shape.bytes());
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
