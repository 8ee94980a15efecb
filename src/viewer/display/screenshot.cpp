#include "viewer/display/screenshot.hpp"

#include <array>

#include "io/metadata/orientation.hpp"
#include "viewer/display/texture.hpp"

namespace clview::viewer {

namespace {

GlFramebuffer bind_as_framebuffer(GLuint texture) {
  GlFramebuffer framebuffer{gl_generate(glGenFramebuffers)};
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  return framebuffer;
}

}  // namespace

Image download(GLuint texture, ImageInfo info) {
  constexpr std::array<GLenum, 3> sample_types{GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT};
  const GlFramebuffer framebuffer = bind_as_framebuffer(texture);
  info.format.channels = 4;
  Image image(info);
  glReadPixels(0, 0, image.width(), image.height(), GL_RGBA, sample_types.at(static_cast<std::size_t>(image.depth())),
               image.bytes().data());
  interop::check_gl("glReadPixels");
  return image;
}

Image capture(Target like, const std::function<void(const Target&)>& paint) {
  const GlTexture texture = make_texture(like.size, Depth::u8);
  const GlFramebuffer framebuffer = bind_as_framebuffer(texture);
  like.framebuffer = framebuffer;
  paint(like);

  Image image = download(texture, {like.size});
  image.survey();
  constexpr int bottom_row_first = 4;
  return turn_upright(std::move(image), bottom_row_first);
}

}  // namespace clview::viewer
