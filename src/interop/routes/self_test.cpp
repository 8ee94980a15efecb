#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "interop/gl/api.hpp"
#include "interop/routes/route_texture.hpp"

namespace clview::interop {
namespace {

// Odd, and larger than a tile, so that a disagreement about pitch or tiling shows.
constexpr int test_width = 83;
constexpr int test_height = 37;

template <class Sample>
std::vector<Sample> test_pattern(std::uint32_t round) {
  std::vector<Sample> samples(std::size_t{4} * test_width * test_height);
  for (std::uint32_t i = 0; i < samples.size(); ++i) {
    const auto scattered = static_cast<Sample>((2 * i + round) * 2654435761U >> 16);
    samples[i] = std::is_integral_v<Sample> ? scattered : scattered / 65536;
  }
  return samples;
}

template <class Sample>
void write_pattern(cl_command_queue queue, cl_mem image, Shape shape, std::vector<Sample> samples) {
  cl_image_format format{};
  check_cl(clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, nullptr), "clGetImageInfo");
  if (format.image_channel_order == CL_BGRA) {  // as a driver may present GL_RGBA8
    for (std::size_t i = 0; i < samples.size(); i += 4) std::swap(samples[i], samples[i + 2]);
  }
  check_cl(clEnqueueWriteImage(queue, image, CL_TRUE, origin.data(), shape.region().data(), 0, 0, samples.data(), 0,
                               nullptr, nullptr),
           "clEnqueueWriteImage");
}

template <class Sample>
void test_format(const TextureMaker& make_route_texture, cl_command_queue queue, Format format) {
  const Shape shape{test_width, test_height, format};
  const std::unique_ptr<RouteTexture> target = make_route_texture(shape);
  // The second round fails if GL keeps a stale copy of the first.
  for (const std::uint32_t round : {0, 1}) {
    const std::vector<Sample> pattern = test_pattern<Sample>(round);
    target->write([&](cl_mem image) { write_pattern(queue, image, shape, pattern); });

    std::vector<Sample> seen(pattern.size());
    glBindTexture(GL_TEXTURE_2D, target->texture());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, texture_format(format).sample_type, seen.data());
    glBindTexture(GL_TEXTURE_2D, 0);
    glFinish();
    check_gl("glGetTexImage");
    if (seen == pattern) continue;
    const bool zeros = std::ranges::count(seen, Sample{0}) == std::ssize(seen);
    throw Error("a test pattern of " + std::to_string(8 * sizeof(Sample)) + " bits reached OpenGL " +
                (zeros ? "as zeros" : "with wrong pixels"));
  }
}

}  // namespace

void self_test(const TextureMaker& make_route_texture, cl_command_queue queue) {
  test_format<std::uint8_t>(make_route_texture, queue, Format::rgba8);
  test_format<std::uint16_t>(make_route_texture, queue, Format::rgba16);
  test_format<float>(make_route_texture, queue, Format::rgba32f);
}

}  // namespace clview::interop
