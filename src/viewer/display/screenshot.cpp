#include "viewer/display/screenshot.hpp"

#include "io/metadata/orientation.hpp"
#include "viewer/display/texture.hpp"

namespace clview::viewer {

Image capture(Target like, const std::function<void(const Target&)>& paint) {
  const GlTexture texture = make_texture(like.size, Depth::u8);
  const GlFramebuffer framebuffer{gl_generate(glGenFramebuffers)};
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  like.framebuffer = framebuffer;
  paint(like);

  Image image(like.size, rgba(Depth::u8));
  glReadPixels(0, 0, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.bytes().data());
  interop::check_gl("glReadPixels");
  image.survey();
  constexpr int bottom_row_first = 4;
  return turn_upright(std::move(image), bottom_row_first);
}

}  // namespace clview::viewer
