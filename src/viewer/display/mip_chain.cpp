#include "viewer/display/mip_chain.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "core/image/room.hpp"

namespace clview::viewer {

void MipChain::show(const TexturedPicture& source) {
  source_ = source;
  // A copy that the last picture did not need gives its memory back.
  std::erase_if(copies_, [](const auto& entry) { return !entry.second.current; });
  for (auto& [factor, copy] : copies_) copy.current = false;
}

void MipChain::mark_non_finite(bool on) {
  if (std::exchange(marks_, on) != on) show(source_);
}

MipChain::Level MipChain::level_for(double zoom) {
  Level level{source_.texture, source_.info.size, source_.room};
  if (!source_.info.opaque || !std::isfinite(source_.info.peak)) level = derive(level, 1);
  while (zoom * level.factor <= 0.5) level = derive(level, zoom * level.factor <= 0.25 ? 4 : 2);
  return level;
}

MipChain::Level MipChain::derive(const Level& from, int step) {
  const Size size{(from.size.width + step - 1) / step, (from.size.height + step - 1) / step};
  Copy& copy = copies_[from.factor * step];
  // A source with room to spare is about to change its size, and so are its copies.
  const bool elastic = source_.room != source_.info.size;
  if (copy.depth != source_.info.depth() || !(elastic ? room_suits(copy.room, size) : copy.room == size)) {
    const Size room = elastic ? grown_room(copy.room, size, longest_texture_side()) : size;
    copy = {make_texture(room, source_.info.depth()), room, source_.info.depth()};
  }
  if (!copy.current) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, copy.texture, 0);
    glViewport(0, 0, size.width, size.height);
    reduce_.use({{"PREMULTIPLY", step == 1}, {"MARK", step == 1 && marks_}, {"QUARTER", step == 4}});
    reduce_.bind("source", 0, from.texture);
    const auto set = [&](const char* name, double x, double y) {
      glUniform2f(reduce_.uniform(name), static_cast<float>(x / from.room.width),
                  static_cast<float>(y / from.room.height));
    };
    set("step_size", step, step);
    set("last_texel", from.size.width - 0.5, from.size.height - 0.5);
    reduce_.fill();
    copy.current = true;
  }
  return {copy.texture, size, copy.room, from.factor * step};
}

Rgba MipChain::pixel(int x, int y) {
  std::array<float, 4> value{};
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, source_.texture, 0);
  glReadPixels(x, y, 1, 1, GL_RGBA, GL_FLOAT, value.data());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
  return {value[0], value[1], value[2], value[3]};
}

}  // namespace clview::viewer
