#pragma once

#include <string_view>

#include "core/image/image.hpp"
#include "interop/gl/handle.hpp"

namespace clview {

struct TextureFormat {
  GLenum internal_format;
  GLenum sample_type;
};
TextureFormat texture_format(Depth depth);

int longest_texture_side();
bool fits_a_texture(Size size);
// Throws an Error that names GL's limit if a side is too long.
void check_texture_limit(Size size);

// A bound RGBA texture that is complete with one level, as sharing requires. The first has no storage yet.
GlTexture make_texture();
GlTexture make_texture(Size size, Depth depth);

// Binds the texture and replaces the pixels at its top left.
void upload(GLuint texture, Size size, Depth depth, const void* pixels);

// Throws an Error that names the call, if GL has recorded a failure.
void check_gl(std::string_view call);

// GL keeps an error until it is read, so an earlier one would be blamed on the next call that is checked.
void forget_gl_errors();

}  // namespace clview
