#include "interop/routes/route_texture.hpp"

#include <algorithm>
#include <vector>

#include "system/error.hpp"

namespace clview {
namespace {

// Odd, and larger than a tile, so that a disagreement about pitch or tiling shows.
constexpr Size test_size{83, 37};

Image test_pattern(Depth depth, int round, bool swap_red_and_blue) {
  Image pattern(test_size, rgba(depth));
  for (int y = 0; y < test_size.height; ++y) {
    for (int x = 0; x < test_size.width; ++x) {
      Rgba colour{x / 100.0, y / 40.0, 0.9 - round / 2.0, 1 - (x + y) / 200.0};
      if (swap_red_and_blue) std::swap(colour[0], colour[2]);
      pattern.set_pixel(x, y, colour);
    }
  }
  return pattern;
}

std::vector<std::byte> read_texture(GLuint texture, Depth depth) {
  std::vector<std::byte> pixels(test_size.pixels() * rgba(depth).pixel_bytes());
  glBindTexture(GL_TEXTURE_2D, texture);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, texture_format(depth).sample_type, pixels.data());
  glFinish();
  check_gl("glGetTexImage");
  return pixels;
}

void test_round(RouteTexture& target_texture, const cl::CommandQueue& queue, Depth depth, int round) {
  const Image pattern = test_pattern(depth, round, false);
  const auto write = [&](const cl::Image& target) {
    // A driver may present GL_RGBA8 as BGRA.
    const bool bgra = target.getImageInfo<CL_IMAGE_FORMAT>().image_channel_order == CL_BGRA;
    queue.enqueueWriteImage(target, CL_TRUE, {0, 0, 0}, {test_size.width, test_size.height, 1}, 0, 0,
                            test_pattern(depth, round, bgra).bytes().data());
  };
  target_texture.fill(test_size, {.enqueue_into = write, .run_and_map = [&] { return pattern.bytes(); }});

  const std::vector<std::byte> seen = read_texture(target_texture.texture(), depth);
  if (std::equal(seen.begin(), seen.end(), pattern.bytes().begin())) return;
  const bool zeros = std::all_of(seen.begin(), seen.end(), [](std::byte value) { return value == std::byte{0}; });
  throw Error("a test pattern (depth {}) reached OpenGL {}", name(depth), zeros ? "as zeros" : "with wrong pixels");
}

}  // namespace

void check_cl(cl_int code, const char* call) {
  if (code != CL_SUCCESS) throw cl::Error(code, call);
}

bool lists_extension(const Device& device, std::string_view extension) {
  return device.handle.getInfo<CL_DEVICE_EXTENSIONS>().find(extension) != std::string::npos;
}

void self_test(const TextureMaker& make_route_texture, const cl::CommandQueue& queue) {
  for (const Depth depth : {Depth::u8, Depth::u16, Depth::f32}) {
    const std::unique_ptr<RouteTexture> target_texture = make_route_texture(test_size, depth);
    // The second round fails if GL keeps a stale copy of the first.
    for (const int round : {0, 1}) test_round(*target_texture, queue, depth, round);
  }
}

}  // namespace clview
