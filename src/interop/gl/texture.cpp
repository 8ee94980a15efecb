#include "interop/gl/texture.hpp"

#include <algorithm>

#include "system/error.hpp"

namespace clview {

int longest_texture_side() {
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  return limit;
}

bool fits_a_texture(Size size) { return std::max(size.width, size.height) <= longest_texture_side(); }

void check_texture_limit(Size size) {
  if (!fits_a_texture(size)) {
    throw Error(
        "the picture is {}x{}, and this OpenGL driver's textures are at most {} pixels a side; "
        "`clview apply` filters it without a window",
        size.width, size.height, longest_texture_side());
  }
}

TextureFormat texture_format(Depth depth) {
  if (depth == Depth::u8) return {GL_RGBA8, GL_UNSIGNED_BYTE};
  if (depth == Depth::u16) return {GL_RGBA16, GL_UNSIGNED_SHORT};
  return {GL_RGBA32F, GL_FLOAT};
}

GlTexture make_texture() {
  GlTexture texture{gl_generate(glGenTextures)};
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return texture;
}

GlTexture make_texture(Size size, Depth depth) {
  check_texture_limit(size);
  forget_gl_errors();
  GlTexture texture = make_texture();
  const TextureFormat format = texture_format(depth);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.internal_format), size.width, size.height, 0, GL_RGBA,
               format.sample_type, nullptr);
  check_gl("glTexImage2D");
  return texture;
}

void upload(GLuint texture, Size size, Depth depth, const void* pixels) {
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, texture_format(depth).sample_type, pixels);
}

void check_gl(std::string_view call) {
  switch (const GLenum code = glGetError()) {
    case GL_NO_ERROR:
      return;
    case GL_OUT_OF_MEMORY:
      throw Error("{} failed with GL_OUT_OF_MEMORY", call);
    case GL_INVALID_ENUM:
      throw Error("{} failed with GL_INVALID_ENUM", call);
    case GL_INVALID_VALUE:
      throw Error("{} failed with GL_INVALID_VALUE", call);
    case GL_INVALID_OPERATION:
      throw Error("{} failed with GL_INVALID_OPERATION", call);
    default:
      throw Error("{} failed with OpenGL error {:#x}", call, code);
  }
}

void forget_gl_errors() {
  constexpr int kinds_of_error = 8;
  for (int kind = 0; kind < kinds_of_error && glGetError() != GL_NO_ERROR; ++kind) {
  }
}

}  // namespace clview
