// The installed library, through its public header alone.
#include <glad/gl.h>
#include <gmock/gmock.h>

#include <CL/opencl.hpp>
#include <future>
#include <numeric>

#include "working_routes.hpp"

namespace clview::interop {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using Pixels = std::vector<std::uint32_t>;

constexpr int width = 13;
constexpr int height = 7;

Pixels counting_from(std::uint32_t first) {
  Pixels pixels(std::size_t{width} * height);
  std::iota(pixels.begin(), pixels.end(), first);
  return pixels;
}

void write_rows(const Bridge& bridge, SharedImage& image, const Pixels& pixels, std::size_t rows = height) {
  image.write([&](cl_mem target) {
    cl::CommandQueue(bridge.queue(), true)
        .enqueueWriteImage(cl::Image2D(target, true), CL_TRUE, {0, 0, 0}, {width, rows, 1}, 0, 0, pixels.data());
  });
}

Pixels seen_by_gl(const SharedImage& image) {
  Pixels pixels(std::size_t{width} * height);
  glBindTexture(GL_TEXTURE_2D, image.texture());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return pixels;
}

constexpr std::array<GLenum, 8> pixel_settings{GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS,  GL_PACK_SKIP_ROWS,
                                               GL_PACK_SWAP_BYTES,  GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
                                               GL_UNPACK_SKIP_ROWS, GL_UNPACK_SWAP_BYTES};

void set_gl_state(int unit, GLuint texture, GLuint buffer, int setting, int alignment) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  for (const GLenum target : {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER}) glBindBuffer(target, buffer);
  for (const GLenum name : pixel_settings) glPixelStorei(name, setting);
  for (const GLenum name : {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT}) glPixelStorei(name, alignment);
}

std::vector<GLint> gl_state() {
  std::vector<GLenum> names{
      GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
      GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT};
  names.insert(names.end(), pixel_settings.begin(), pixel_settings.end());
  std::vector<GLint> values;
  for (const GLenum name : names) glGetIntegerv(name, &values.emplace_back());
  return values;
}

TEST(Library, NeitherMindsNorChangesTheCallersGlState) {
  GLuint texture = 0;
  GLuint buffer = 0;
  glGenTextures(1, &texture);
  glGenBuffers(1, &buffer);
  for (const Route route : working_routes) {
    set_gl_state(2, texture, buffer, 3, 8);
    const std::vector<GLint> before = gl_state();
    const Bridge bridge(route);
    SharedImage written(bridge, width, height);
    SharedImage uploaded(bridge, width, height);
    write_rows(bridge, written, counting_from(0x10203040));
    uploaded.upload(counting_from(7).data(), width, height);
    EXPECT_EQ(gl_state(), before) << name(route);
    EXPECT_EQ(glGetError(), GL_NO_ERROR) << name(route);

    set_gl_state(0, 0, 0, 0, 4);
    EXPECT_EQ(seen_by_gl(written), counting_from(0x10203040)) << name(route);
    EXPECT_EQ(seen_by_gl(uploaded), counting_from(7)) << name(route);
  }
}

TEST(Library, AnImageKeepsItsPixelsSurvivesAThrowAndOutlivesItsBridge) {
  for (const Route route : working_routes) {
    auto bridge = std::make_unique<Bridge>(route);
    SharedImage image(*bridge, width, height);
    write_rows(*bridge, image, counting_from(1));
    EXPECT_THROW(image.write([](cl_mem) { throw std::domain_error("the caller's own"); }), std::domain_error);
    write_rows(*bridge, image, counting_from(500), 1);
    bridge.reset();
    image.write([](cl_mem) {});

    Pixels expected = counting_from(1);
    std::iota(expected.begin(), expected.begin() + width, 500);
    EXPECT_EQ(seen_by_gl(image), expected) << name(route);
  }
}

TEST(Library, RefusesMisuseByName) {
  const Bridge bridge(Route::host_copy);
  EXPECT_THAT([&] { SharedImage(bridge, 0, 5); }, ThrowsMessage<Error>(HasSubstr("0x5 is not between")));
  EXPECT_THAT([&] { SharedImage(bridge, 1 << 20, 5); }, ThrowsMessage<Error>(HasSubstr("is not between")));
  EXPECT_THAT([&] { SharedImage(bridge, 2, 2).upload(counting_from(0).data(), 3, 2); },
              ThrowsMessage<Error>(HasSubstr("and 2x2")));
  EXPECT_THAT([&] { SharedImage(bridge, 2, 2, Format::rgba8, Route::gl_sharing); },
              ThrowsMessage<Error>(HasSubstr("has not passed")));
  EXPECT_THAT([] { std::async(std::launch::async, [] { const Bridge no_context; }).get(); },
              ThrowsMessage<Error>(HasSubstr("no OpenGL context")));
}

}  // namespace
}  // namespace clview::interop
