#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

#include "viewer/display/texture.hpp"

namespace clview::viewer {

// A fragment shader from shaders/ that fills the viewport. Each setting of its switches is compiled when first used.
class Shader {
 public:
  struct Switch {
    std::string_view name;
    bool on = false;
  };

  explicit Shader(std::string_view file_name) : file_name_(file_name) {}

  void use(std::initializer_list<Switch> switches);

  // These are for the variant in use.
  [[nodiscard]] GLint uniform(const std::string& name) const { return glGetUniformLocation(in_use_, name.c_str()); }
  void bind(const std::string& sampler_name, GLint unit, GLuint texture, GLenum kind = GL_TEXTURE_2D) const;
  void fill() const;

 private:
  std::string_view file_name_;
  std::map<std::string, GlProgram> variants_;
  GLuint in_use_ = 0;
  GlVertexArray no_vertices_{gl_generate(glGenVertexArrays)};
  GlSampler bilinear_ = make_bilinear_sampler();

  static GlSampler make_bilinear_sampler();
};

}  // namespace clview::viewer
