#include "viewer/display/shader.hpp"

#include <array>

#include "system/error.hpp"

namespace clview {
std::string_view embedded_shader(std::string_view file_name);
}

namespace clview::viewer {
namespace {

void attach(GLuint program, GLenum kind, const std::string& defines, std::string_view file_name) {
  const GlShader shader{glCreateShader(kind)};
  const std::string source = fmt::format("#version 330 core\n{}#line 1\n{}", defines, embedded_shader(file_name));
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

GlProgram link(const std::string& defines, std::string_view file_name) {
  GlProgram program{glCreateProgram()};
  attach(program, GL_VERTEX_SHADER, defines, "cover.vert.glsl");
  attach(program, GL_FRAGMENT_SHADER, defines, file_name);
  glLinkProgram(program);

  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, 2048> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    throw Error("OpenGL cannot build {}; update your graphics driver. It says:\n{}", file_name, log.data());
  }
  return program;
}

}  // namespace

GlSampler Shader::make_bilinear_sampler() {
  GlSampler sampler{gl_generate(glGenSamplers)};
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glSamplerParameteri(sampler, filter, GL_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
    glSamplerParameteri(sampler, axis, GL_CLAMP_TO_EDGE);
  return sampler;
}

void Shader::use(std::initializer_list<Switch> switches) {
  std::string defines;
  for (const auto& [name, on] : switches) defines += fmt::format("#define {} {:d}\n", name, on);
  GlProgram& variant = variants_[defines];
  if (variant == 0) variant = link(defines, file_name_);
  in_use_ = variant;
  glUseProgram(in_use_);
}

void Shader::bind(const std::string& sampler_name, GLint unit, GLuint texture, GLenum kind) const {
  glUniform1i(uniform(sampler_name), unit);
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(kind, texture);
  glBindSampler(unit, bilinear_);
  glActiveTexture(GL_TEXTURE0);
}

void Shader::fill() const {
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace clview::viewer
