#include "interop/gl/saved_state.hpp"

#include <array>

#include "interop/gl/api.hpp"
#include "interop/gl/texture.hpp"

namespace clview::interop {
namespace {

struct Setting {
  GLenum name;
  GLint initial = 0;
};
constexpr std::array<Setting, 10> transfer_settings{{{GL_PACK_ALIGNMENT, 4},
                                                     {GL_PACK_ROW_LENGTH},
                                                     {GL_PACK_SKIP_PIXELS},
                                                     {GL_PACK_SKIP_ROWS},
                                                     {GL_PACK_SWAP_BYTES},
                                                     {GL_UNPACK_ALIGNMENT, 4},
                                                     {GL_UNPACK_ROW_LENGTH},
                                                     {GL_UNPACK_SKIP_PIXELS},
                                                     {GL_UNPACK_SKIP_ROWS},
                                                     {GL_UNPACK_SWAP_BYTES}}};

GLint current(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

}  // namespace

SavedGlState::SavedGlState()
    : texture_(current(GL_TEXTURE_BINDING_2D)),
      pack_buffer_(current(GL_PIXEL_PACK_BUFFER_BINDING)),
      unpack_buffer_(current(GL_PIXEL_UNPACK_BUFFER_BINDING)) {
  forget_gl_errors();
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  for (const auto& [name, initial] : transfer_settings) {
    settings_.push_back(current(name));
    glPixelStorei(name, initial);
  }
}

SavedGlState::~SavedGlState() {
  for (std::size_t i = 0; i < settings_.size(); ++i) glPixelStorei(transfer_settings[i].name, settings_[i]);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer_);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
  glBindTexture(GL_TEXTURE_2D, texture_);
}

}  // namespace clview::interop
