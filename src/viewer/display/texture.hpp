#pragma once

#include <glad/gl.h>

#include <algorithm>

#include "core/image/image.hpp"
#include "interop/gl/texture.hpp"
#include "system/error.hpp"

// OpenGL's objects, in the viewer's own terms.
namespace clview::viewer {

using interop::gl_generate;
using interop::GlTexture;
using interop::longest_texture_side;
using GlFramebuffer = interop::GlHandle<glDeleteFramebuffers>;
using GlProgram = interop::GlHandle<glDeleteProgram>;
using GlSampler = interop::GlHandle<glDeleteSamplers>;
using GlShader = interop::GlHandle<glDeleteShader>;
using GlVertexArray = interop::GlHandle<glDeleteVertexArrays>;

inline interop::Format texture_format_of(Depth depth) {
  using enum interop::Format;
  return depth == Depth::u8 ? rgba8 : depth == Depth::u16 ? rgba16 : rgba32f;
}

inline bool fits_a_texture(Size size) { return std::max(size.width, size.height) <= longest_texture_side(); }

inline void check_texture_limit(Size size) {
  if (fits_a_texture(size)) return;
  throw Error(
      "the picture is {}x{}, and this OpenGL driver's textures are at most {} pixels a side; "
      "`clview apply` filters it without a window",
      size.width, size.height, longest_texture_side());
}

inline GlTexture make_texture(Size size, Depth depth) {
  check_texture_limit(size);
  return interop::make_texture({size.width, size.height, texture_format_of(depth)});
}

inline void upload(GLuint texture, const Image& rgba) {
  interop::upload(texture, {rgba.width(), rgba.height(), texture_format_of(rgba.depth())}, rgba.bytes().data());
}

}  // namespace clview::viewer
