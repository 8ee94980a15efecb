#include "viewer/display/mip_chain.hpp"

#include <array>
#include <cmath>

#include "interop/gl/texture.hpp"

namespace clview::viewer {

void MipChain::show(GLuint texture, const ImageInfo& picture) {
  source_ = texture;
  picture_ = picture;
  // A copy that the last picture did not need gives its memory back.
  std::erase_if(copies_, [](const auto& entry) { return !entry.second.current; });
  for (auto& [factor, copy] : copies_) copy.current = false;
}

MipChain::Level MipChain::level_for(double zoom) {
  Level level{source_, picture_.size};
  if (!picture_.opaque || !std::isfinite(picture_.peak)) level = derive(level, 1);
  while (zoom * level.factor <= 0.5) level = derive(level, zoom * level.factor <= 0.25 ? 4 : 2);
  return level;
}

MipChain::Level MipChain::derive(const Level& from, int step) {
  const Size size{(from.size.width + step - 1) / step, (from.size.height + step - 1) / step};
  Copy& copy = copies_[from.factor * step];
  if (copy.size != size || copy.depth != picture_.depth()) {
    copy = {make_texture(size, picture_.depth()), size, picture_.depth()};
  }

  if (!copy.current) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, copy.texture, 0);
    glViewport(0, 0, size.width, size.height);
    reduce_.use({{"PREMULTIPLY", step == 1}, {"QUARTER", step == 4}});
    reduce_.bind("source", 0, from.texture);
    glUniform2f(reduce_.uniform("step_size"), static_cast<float>(step) / static_cast<float>(from.size.width),
                static_cast<float>(step) / static_cast<float>(from.size.height));
    reduce_.fill();
    copy.current = true;
  }
  return {copy.texture, size, from.factor * step};
}

Rgba MipChain::pixel(int x, int y) {
  std::array<float, 4> value{};
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, source_, 0);
  glReadPixels(x, y, 1, 1, GL_RGBA, GL_FLOAT, value.data());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
  return {value[0], value[1], value[2], value[3]};
}

}  // namespace clview::viewer
