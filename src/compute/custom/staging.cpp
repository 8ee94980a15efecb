#include "compute/custom/staging.hpp"

#include <algorithm>

namespace clview {
namespace {

using Holder = Layout::Holder;

// Many kernels read a few rows past the ends of a buffer, where their author's memory happened to be harmless.
constexpr std::size_t guard_rows = 64;
constexpr std::size_t guard_alignment = 4096;

Size padded(Size size, const Layout& layout) { return {size.width + 2 * layout.pad, size.height + 2 * layout.pad}; }

// Signed images are a size wider, so that they hold every level.
std::pair<cl_channel_type, std::size_t> image_sample(const Layout& layout) {
  const bool bytes = layout.full_scale == 255;
  if (layout.holder == Holder::unsigned_image) return {bytes ? CL_UNSIGNED_INT8 : CL_UNSIGNED_INT16, bytes ? 1 : 2};
  if (layout.holder == Holder::signed_image) return {bytes ? CL_SIGNED_INT16 : CL_SIGNED_INT32, bytes ? 2 : 4};
  return {CL_FLOAT, 4};
}

}  // namespace

std::size_t staged_bytes(const Layout& layout, Size size, Depth native) {
  const std::size_t pixel = layout.is_native()                ? rgba(native).pixel_bytes()
                            : layout.holder == Holder::buffer ? layout.sample.bytes() * layout.channels
                                                              : 4 * image_sample(layout).second;
  return padded(size, layout).pixels() * pixel;
}

cl::Memory Staging::hold(const std::string& key, const std::function<cl::Memory()>& make) {
  if (!held_.contains(key)) held_.emplace(key, spare_.contains(key) ? spare_.at(key) : make());
  return held_.at(key);
}

cl::Memory Staging::image(const std::string& name, Size size, Depth depth) {
  return hold(fmt::format("{} {}x{} {}", name, size.width, size.height, clview::name(depth)),
              [&] { return allocate(session_, {size, rgba(depth)}).memory; });
}

cl::Memory Staging::memory_for(const std::string& name, const Layout& layout, Size size) {
  const Size whole = padded(size, layout);
  const std::size_t bytes = staged_bytes(layout, size, Depth::f32);
  const std::string key =
      fmt::format("{} {}x{} {} {}", name, whole.width, whole.height, static_cast<int>(layout.holder), bytes);
  return hold(key, [&]() -> cl::Memory {
    if (layout.holder != Holder::buffer) {
      return cl::Image2D(session_.context(), CL_MEM_READ_WRITE, {CL_RGBA, image_sample(layout).first}, whole.width,
                         whole.height);
    }
    // A memory checker must see the true ends.
    if (session_.device().checks_memory) return cl::Buffer(session_.context(), CL_MEM_READ_WRITE, bytes);
    const std::size_t guard = (guard_rows * (bytes / whole.height) / guard_alignment + 1) * guard_alignment;
    cl::Buffer guarded(session_.context(), CL_MEM_READ_WRITE, bytes + 2 * guard);
    session_.queue().enqueueFillBuffer(guarded, cl_uchar{0}, 0, bytes + 2 * guard);
    const cl_buffer_region region{guard, bytes + guard};
    return guarded.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
  });
}

cl::Memory Staging::table(const std::string& name, const RawBytes& bytes) {
  const std::string contents(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return hold(name + ' ' + contents, [&] {
    return cl::Buffer(session_.context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes.size(),
                      const_cast<std::byte*>(bytes.data()));
  });
}

void Staging::clear(const cl::Memory& memory, const Layout& layout, Size size) const {
  if (layout.holder == Holder::buffer) {
    session_.queue().enqueueFillBuffer(cl::Buffer(memory(), true), cl_uchar{0}, 0,
                                       staged_bytes(layout, size, Depth::f32));
  } else if (plain_images_) {
    clear_plain_image(session_, cl::Image2D(memory(), true));
  } else {
    // Zero has the same bits in every type.
    session_.queue().enqueueFillImage(cl::Image2D(memory(), true), cl_float4{}, {},
                                      {static_cast<std::size_t>(size.width), static_cast<std::size_t>(size.height), 1});
  }
}

void Staging::pack(const cl::Memory& picture, const cl::Memory& staged, const Layout& layout, Size size,
                   int plane) const {
  move("to", {picture, staged}, layout, padded(size, layout), plane, false);
}

void Staging::unpack(std::span<const cl::Memory> staged, const Layout& layout, Size size, const cl::Memory& source,
                     bool keeps_alpha, const cl::Memory& picture) const {
  move("from", {staged.front(), staged[staged.size() / 2], staged.back(), source, picture}, layout, size, 0,
       keeps_alpha || layout.channels % 2 == 1);
}

void Staging::move(std::string_view direction, const std::vector<cl::Memory>& memory, const Layout& layout, Size size,
                   int plane, bool keeps_alpha) const {
  constexpr std::array holder_names{"float_image", "unsigned_image", "signed_image", "buffer"};
  const auto signature = std::ranges::find(
      program_->signatures, fmt::format("{}_{}", direction, holder_names.at(static_cast<int>(layout.holder))),
      &KernelSignature::name);
  cl::Kernel kernel = program_->kernels.at(signature - program_->signatures.begin());
  const struct {
    std::array<cl_int, 11> fields;
    cl_float full_scale;
  } staged{
      {size.width, size.height, layout.sample.lane_bytes, layout.sample.kind == ValueType::Kind::signed_whole,
       !layout.sample.whole(), layout.channels, layout.bgra, layout.pad, static_cast<int>(border_), plane, keeps_alpha},
      layout.full_scale};
  cl_uint index = 0;
  for (const cl::Memory& argument : memory) set_memory(session_, kernel, index++, argument, plain_images_);
  kernel.setArg(index, staged);
  // A CPU is quickest along a row.
  const Size group = session_.device().limits.work_group_size < 256 ? Size{1, 1}
                     : plain_images_                                ? Size{128, 2}
                                                                    : Size{16, 16};
  session_.queue().enqueueNDRangeKernel(
      kernel, cl::NullRange, cl::NDRange(round_up(size.width, group.width), round_up(size.height, group.height)),
      cl::NDRange(group.width, group.height));
}

}  // namespace clview
