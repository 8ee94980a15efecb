#include "opengl.hpp"

#include <GL/gl.h>
#include <GL/glext.h>
#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <sys/stat.h>

#include <string>
#include <tuple>

#include "ownership.hpp"

namespace simulated {
namespace {

bool preloaded = false;
ino_t last_imported_file = 0;
GLuint last_imported_texture = 0;

template <class Function>
Function* behind_us(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

GLFWglproc real_function(const char* name) {
  return behind_us<decltype(glfwGetProcAddress)>("glfwGetProcAddress")(name);
}
#define REAL(function) reinterpret_cast<decltype(&(function))>(real_function(#function))

GLuint bound_texture() {
  GLint texture = 0;
  glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
  return texture;
}

// Leaves the program's binding as it was.
void with_texture(GLuint texture, const auto& use) {
  if (!preloaded) violation("sharing needs this library in LD_PRELOAD too");
  const GLuint before = bound_texture();
  glBindTexture(GL_TEXTURE_2D, texture);
  use();
  glBindTexture(GL_TEXTURE_2D, before);
}

ino_t file_of(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 ? status.st_ino : 0;
}

// A function like `real` that traces itself and calls `before` first. Each lambda's type makes a new instance.
template <class Before, class... Args>
GLFWglproc watched(const char* name, void (*real)(Args...), Before /*before*/) {
  static const std::string call = name;
  static const auto pass_on = real;
  return reinterpret_cast<GLFWglproc>(+[](Args... args) {
    thread_uses_gl = true;
    trace(call);
    Before{}(args...);
    pass_on(args...);
  });
}

void get_integer(GLenum query, GLint* value) {
  glGetIntegerv(query, value);
  const std::string limit(setting("SIM_TEXTURE_SIZE"));
  if (query == GL_MAX_TEXTURE_SIZE && !limit.empty()) *value = std::stoi(limit);
}

// Stricter than the specification: a draw counts as using every bound texture, sampled or not.
void draw() {
  GLint active = 0;
  glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
  for (int unit = 0; unit < 4; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    on_gl_work(bound_texture());
  }
  glActiveTexture(active);
}

void texture_image() {
  on_gl_work(bound_texture());
  on_texture_storage_lost(bound_texture());
}

void delete_textures(GLsizei count, const GLuint* textures) {
  for (GLsizei index = 0; index < count; ++index) on_texture_storage_lost(textures[index]);
}

GLFWglproc look_up(const char* name) {
  preloaded = true;
  const std::string_view wanted = name;
#define WATCH(function, action) \
  if (wanted == #function) return watched(name, REAL(function), []([[maybe_unused]] auto... args) { action; })
  WATCH(glFinish, on_gl_finish());
  WATCH(glBlitFramebuffer, draw());
  WATCH(glBufferData, {});
  WATCH(glBufferStorage, {});
  WATCH(glCopyTexSubImage2D, draw());
  WATCH(glDrawArrays, draw());
  WATCH(glDrawElements, draw());
  WATCH(glGenerateMipmap, on_gl_work(bound_texture()));
  WATCH(glGetTexImage, on_gl_work(bound_texture()));
  WATCH(glTexSubImage2D, on_gl_work(bound_texture()));
  WATCH(glTexImage2D, texture_image());
  WATCH(glDeleteTextures, delete_textures(args...));
  WATCH(glImportMemoryFdEXT, last_imported_file = file_of(std::get<3>(std::tuple(args...))));
  WATCH(glTexStorageMem2DEXT, last_imported_texture = bound_texture());
#undef WATCH
  return wanted == "glGetIntegerv" ? reinterpret_cast<GLFWglproc>(get_integer) : real_function(name);
}

}  // namespace

std::optional<TextureShape> complete_texture(unsigned texture) {
  if (glIsTexture(texture) == GL_FALSE) return std::nullopt;
  GLint width = 0;
  GLint height = 0;
  GLint format = 0;
  GLint filter = 0;
  GLint last_level = 0;
  with_texture(texture, [&] {
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &height);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, &last_level);
  });
  if (filter != GL_NEAREST && filter != GL_LINEAR && last_level != 0) return std::nullopt;
  if (format == GL_RGBA8) return TextureShape{width, height, CL_UNORM_INT8, GL_UNSIGNED_BYTE, 4};
  if (format == GL_RGBA16) return TextureShape{width, height, CL_UNORM_INT16, GL_UNSIGNED_SHORT, 8};
  if (format == GL_RGBA32F) return TextureShape{width, height, CL_FLOAT, GL_FLOAT, 16};
  return std::nullopt;
}

void write_texture(unsigned texture, const TextureShape& shape, bool bgra, const void* pixels) {
  with_texture(texture, [&] {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, shape.width, shape.height, bgra ? GL_BGRA : GL_RGBA, shape.sample_type,
                    pixels);
  });
}

unsigned texture_over(int descriptor) { return file_of(descriptor) == last_imported_file ? last_imported_texture : 0; }

std::optional<std::array<unsigned char, 16>> gl_device_uuid() {
  if (glfwGetCurrentContext() == nullptr) return std::nullopt;
  std::array<unsigned char, 16> uuid{};
  REAL(glGetUnsignedBytei_vEXT)(GL_DEVICE_UUID_EXT, 0, uuid.data());
  return uuid;
}

}  // namespace simulated

GLFWglproc glfwGetProcAddress(const char* procname) { return simulated::look_up(procname); }

void glfwSwapBuffers(GLFWwindow* window) {
  simulated::trace("swap");
  simulated::behind_us<decltype(glfwSwapBuffers)>("glfwSwapBuffers")(window);
}
