#pragma once

#include <glad/gl.h>

#include <utility>

namespace clview {

// Owns one GL object, and converts to its name. The context must be current when it goes.
template <auto& Delete>
class GlHandle {
 public:
  GlHandle() = default;
  explicit GlHandle(GLuint name) : name_(name) {}
  GlHandle(GlHandle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  GlHandle& operator=(GlHandle&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlHandle() {
    if (name_ == 0) return;
    if constexpr (requires { Delete(name_); }) {
      Delete(name_);
    } else {
      Delete(1, &name_);
    }
  }

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
};

using GlBuffer = GlHandle<glDeleteBuffers>;
using GlFramebuffer = GlHandle<glDeleteFramebuffers>;
using GlProgram = GlHandle<glDeleteProgram>;
using GlSampler = GlHandle<glDeleteSamplers>;
using GlShader = GlHandle<glDeleteShader>;
using GlTexture = GlHandle<glDeleteTextures>;
using GlVertexArray = GlHandle<glDeleteVertexArrays>;

// GlTexture texture{gl_generate(glGenTextures)};
inline GLuint gl_generate(PFNGLGENTEXTURESPROC generate) {
  GLuint name = 0;
  generate(1, &name);
  return name;
}

}  // namespace clview
