#include "viewer/display/screenshot.hpp"

#include <algorithm>

#include "interop/gl_texture.hpp"

namespace clview::viewer {

Image capture(Target like, const std::function<void(const Target&)>& paint) {
  const GlTexture texture = make_texture(like.size, Depth::u8);
  const GlFramebuffer framebuffer{gl_generate(glGenFramebuffers)};
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  like.framebuffer = framebuffer;
  paint(like);

  Image image(like.size, Depth::u8);
  glReadPixels(0, 0, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.bytes().data());
  check_gl("glReadPixels");
  for (int y = 0; y < image.height() / 2; ++y) {
    auto* row = image.row<std::uint8_t>(y);
    std::swap_ranges(row, row + image.row_bytes(), image.row<std::uint8_t>(image.height() - 1 - y));
  }
  image.survey();
  return image;
}

}  // namespace clview::viewer
