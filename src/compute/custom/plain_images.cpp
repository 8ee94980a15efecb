#include "compute/custom/plain_images.hpp"

#include <algorithm>
#include <cstring>

#include "system/process/parallel.hpp"

namespace clview {
namespace {

struct PlainImage {
  void* pixels = nullptr;
  cl_int width = 0;
  cl_int height = 0;
  cl_int type = 0;
};

// The first three are in the order of Depth.
constexpr std::array<cl_channel_type, 7> sample_types{
    CL_UNORM_INT8, CL_UNORM_INT16, CL_FLOAT, CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_SIGNED_INT16, CL_SIGNED_INT32};

// Where they start, and the bytes in each. It waits for the queue.
std::pair<std::byte*, std::size_t> rows_of(const Session& session, const cl::Image2D& image) {
  const std::array<cl::size_type, 3> size{image.getImageInfo<CL_IMAGE_WIDTH>(), image.getImageInfo<CL_IMAGE_HEIGHT>(),
                                          1};
  cl::size_type pitch = 0;
  void* pixels = session.queue().enqueueMapImage(image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, {}, size, &pitch, nullptr);
  session.queue().enqueueUnmapMemObject(image, pixels);
  return {static_cast<std::byte*>(pixels), pitch};
}

}  // namespace

ProgramSource with_plain_images(const ProgramSource& source, std::optional<Depth> depth) {
  const std::string type = depth ? fmt::format("#define CLVIEW_TYPE {}\n", static_cast<int>(*depth)) : "";
  return {full_text({type, "custom/plain_images.h"}) + "#line 1\n" + full_text(source), {}, source.pinned};
}

void clear_plain_image(const Session& session, const cl::Image2D& image) {
  const auto [pixels, pitch] = rows_of(session, image);
  parallel_for_rows(static_cast<int>(image.getImageInfo<CL_IMAGE_HEIGHT>()), rows_in_a_megabyte(pitch),
                    [start = pixels, bytes = pitch](int y) { std::memset(start + y * bytes, 0, bytes); });
}

void set_memory(const Session& session, cl::Kernel& kernel, cl_uint index, const cl::Memory& memory,
                bool plain_images) {
  if (!plain_images || memory.getInfo<CL_MEM_TYPE>() == CL_MEM_OBJECT_BUFFER)
    return static_cast<void>(kernel.setArg(index, memory));
  const cl::Image2D image(memory(), true);
  const auto type = std::ranges::find(sample_types, image.getImageInfo<CL_IMAGE_FORMAT>().image_channel_data_type) -
                    sample_types.begin();
  kernel.setArg(index,
                PlainImage{rows_of(session, image).first, static_cast<cl_int>(image.getImageInfo<CL_IMAGE_WIDTH>()),
                           static_cast<cl_int>(image.getImageInfo<CL_IMAGE_HEIGHT>()), static_cast<cl_int>(type)});
}

cl_int sampler_bits(SamplerKind kind) {
  const int addressing = kind.border == Border::clamp    ? 2
                         : kind.border == Border::wrap   ? 6
                         : kind.border == Border::mirror ? 8
                                                         : 4;
  return (kind.normalised ? 1 : 0) | addressing | (kind.blends ? 32 : 16);
}

}  // namespace clview
