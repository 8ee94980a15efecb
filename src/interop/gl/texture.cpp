#include "interop/gl/texture.hpp"

#include "interop/gl/api.hpp"

namespace clview::interop {

void delete_texture(unsigned texture) { glDeleteTextures(1, &texture); }

TextureFormat texture_format(Format format) {
  if (format == Format::rgba8) return {GL_RGBA8, GL_UNSIGNED_BYTE};
  if (format == Format::rgba16) return {GL_RGBA16, GL_UNSIGNED_SHORT};
  return {GL_RGBA32F, GL_FLOAT};
}

int longest_texture_side() {
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  return limit;
}

GlTexture make_texture() {
  GlTexture texture{gl_generate(glGenTextures)};
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return texture;
}

GlTexture make_texture(Shape shape) {
  forget_gl_errors();
  GlTexture texture = make_texture();
  const TextureFormat format = texture_format(shape.format);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.internal_format), shape.width, shape.height, 0, GL_RGBA,
               format.sample_type, nullptr);
  check_gl("glTexImage2D");
  return texture;
}

void upload(unsigned texture, Shape part, const void* pixels, int top) {
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top, part.width, part.height, GL_RGBA, texture_format(part.format).sample_type,
                  pixels);
}

void finish_upload() {
  glFinish();
  check_gl("glTexSubImage2D");
}

void check_gl(const std::string& call) {
  switch (const GLenum code = glGetError()) {
    case GL_NO_ERROR:
      return;
    case GL_OUT_OF_MEMORY:
      throw Error(call + " failed with GL_OUT_OF_MEMORY");
    case GL_INVALID_ENUM:
      throw Error(call + " failed with GL_INVALID_ENUM");
    case GL_INVALID_VALUE:
      throw Error(call + " failed with GL_INVALID_VALUE");
    case GL_INVALID_OPERATION:
      throw Error(call + " failed with GL_INVALID_OPERATION");
    default:
      throw Error(call + " failed with OpenGL error " + std::to_string(code));
  }
}

void forget_gl_errors() {
  constexpr int kinds_of_error = 8;
  for (int kind = 0; kind < kinds_of_error && glGetError() != GL_NO_ERROR; ++kind) {
  }
}

}  // namespace clview::interop
