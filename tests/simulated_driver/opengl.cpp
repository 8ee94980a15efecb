#include "opengl.hpp"

#include <EGL/egl.h>
#include <GL/gl.h>
#include <GL/glext.h>
#include <GL/glx.h>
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
  static const auto address_of = behind_us<decltype(eglGetProcAddress)>("eglGetProcAddress");
  return address_of(name);
}
#define REAL(function) reinterpret_cast<decltype(&(function))>(real_function(#function))

GLuint bound_texture() {
  GLint texture = 0;
  REAL(glGetIntegerv)(GL_TEXTURE_BINDING_2D, &texture);
  return texture;
}

// Leaves the program's binding as it was.
void with_texture(GLuint texture, const auto& use) {
  if (!preloaded) violation("sharing needs this library in LD_PRELOAD too");
  const GLuint before = bound_texture();
  REAL(glBindTexture)(GL_TEXTURE_2D, texture);
  use();
  REAL(glBindTexture)(GL_TEXTURE_2D, before);
}

ino_t file_of(int descriptor) {
  struct stat status{};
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
  REAL(glGetIntegerv)(query, value);
  const std::string limit(setting("SIM_TEXTURE_SIZE"));
  if (query == GL_MAX_TEXTURE_SIZE && !limit.empty()) *value = std::stoi(limit);
}

// Stricter than the specification: a draw counts as using every bound texture, sampled or not.
void draw() {
  GLint active = 0;
  REAL(glGetIntegerv)(GL_ACTIVE_TEXTURE, &active);
  for (int unit = 0; unit < 4; ++unit) {
    REAL(glActiveTexture)(GL_TEXTURE0 + unit);
    on_gl_work(bound_texture());
  }
  REAL(glActiveTexture)(active);
}

void blit() {
  GLint texture = 0;
  GLint framebuffer = 0;
  REAL(glGetIntegerv)(GL_READ_FRAMEBUFFER_BINDING, &framebuffer);
  if (framebuffer == 0) return;
  REAL(glGetFramebufferAttachmentParameteriv)(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
  on_gl_work(texture);
}

const GLubyte* get_string(GLenum query) {
  const std::string_view renderer = setting("SIM_RENDERER");
  if (renderer.empty() || (query != GL_VENDOR && query != GL_RENDERER)) return REAL(glGetString)(query);
  return reinterpret_cast<const GLubyte*>(renderer.data());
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
  WATCH(glBlitFramebuffer, blit());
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
  if (wanted == "glGetString") return reinterpret_cast<GLFWglproc>(get_string);
  return wanted == "glGetIntegerv" ? reinterpret_cast<GLFWglproc>(get_integer) : real_function(name);
}

}  // namespace

std::optional<TextureShape> complete_texture(unsigned texture) {
  if (REAL(glIsTexture)(texture) == GL_FALSE) return std::nullopt;
  GLint width = 0;
  GLint height = 0;
  GLint format = 0;
  GLint filter = 0;
  GLint last_level = 0;
  with_texture(texture, [&] {
    REAL(glGetTexLevelParameteriv)(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    REAL(glGetTexLevelParameteriv)(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &height);
    REAL(glGetTexLevelParameteriv)(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
    REAL(glGetTexParameteriv)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
    REAL(glGetTexParameteriv)(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, &last_level);
  });
  if (filter != GL_NEAREST && filter != GL_LINEAR && last_level != 0) return std::nullopt;
  if (format == GL_RGBA8) return TextureShape{width, height, CL_UNORM_INT8, GL_UNSIGNED_BYTE, 4};
  if (format == GL_RGBA16) return TextureShape{width, height, CL_UNORM_INT16, GL_UNSIGNED_SHORT, 8};
  if (format == GL_RGBA32F) return TextureShape{width, height, CL_FLOAT, GL_FLOAT, 16};
  return std::nullopt;
}

void write_texture(unsigned texture, const TextureShape& shape, bool bgra, const void* pixels) {
  // A real driver's write depends on none of the program's settings.
  constexpr std::array<GLenum, 5> settings{GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
                                           GL_UNPACK_SKIP_ROWS, GL_UNPACK_SWAP_BYTES};
  std::array<GLint, settings.size()> values{};
  GLint buffer = 0;
  REAL(glGetIntegerv)(GL_PIXEL_UNPACK_BUFFER_BINDING, &buffer);
  REAL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, 0);
  for (std::size_t i = 0; i < settings.size(); ++i) {
    REAL(glGetIntegerv)(settings[i], &values[i]);
    REAL(glPixelStorei)(settings[i], settings[i] == GL_UNPACK_ALIGNMENT ? 1 : 0);
  }
  with_texture(texture, [&] {
    REAL(glTexSubImage2D)(GL_TEXTURE_2D, 0, 0, 0, shape.width, shape.height, bgra ? GL_BGRA : GL_RGBA,
                          shape.sample_type, pixels);
  });
  for (std::size_t i = 0; i < settings.size(); ++i) REAL(glPixelStorei)(settings[i], values[i]);
  REAL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, buffer);
}

void bind_texture(unsigned texture) { REAL(glBindTexture)(GL_TEXTURE_2D, texture); }

unsigned texture_over(int descriptor) { return file_of(descriptor) == last_imported_file ? last_imported_texture : 0; }

std::optional<std::array<unsigned char, 16>> gl_device_uuid() {
  if (glXGetCurrentContext() == nullptr && eglGetCurrentContext() == nullptr) return std::nullopt;
  std::array<unsigned char, 16> uuid{};
  REAL(glGetUnsignedBytei_vEXT)(GL_DEVICE_UUID_EXT, 0, uuid.data());
  return uuid;
}

}  // namespace simulated

GLFWglproc glfwGetProcAddress(const char* procname) { return simulated::look_up(procname); }

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* procname) {
  return std::string_view(procname).starts_with("gl") ? simulated::look_up(procname)
                                                      : simulated::real_function(procname);
}

// For programs that call libOpenGL directly. glGetString is left out, so that only their own link makes it global.
#define STAND_IN(function, parameters, ...) \
  void function parameters { reinterpret_cast<decltype(&(function))>(simulated::look_up(#function))(__VA_ARGS__); }
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
STAND_IN(glFinish, (), )
STAND_IN(glGetIntegerv, (GLenum a, GLint* b), a, b)
STAND_IN(glDeleteTextures, (GLsizei a, const GLuint* b), a, b)
STAND_IN(glBufferStorage, (GLenum a, GLsizeiptr b, const void* c, GLbitfield d), a, b, c, d)
STAND_IN(glGetTexImage, (GLenum a, GLint b, GLenum c, GLenum d, void* e), a, b, c, d, e)
STAND_IN(glTexImage2D, (GLenum a, GLint b, GLint c, GLsizei d, GLsizei e, GLint f, GLenum g, GLenum h, const void* i),
         a, b, c, d, e, f, g, h, i)
STAND_IN(glTexSubImage2D,
         (GLenum a, GLint b, GLint c, GLint d, GLsizei e, GLsizei f, GLenum g, GLenum h, const void* i), a, b, c, d, e,
         f, g, h, i)
STAND_IN(glBlitFramebuffer,
         (GLint a, GLint b, GLint c, GLint d, GLint e, GLint f, GLint g, GLint h, GLbitfield i, GLenum j), a, b, c, d,
         e, f, g, h, i, j)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

void glfwSwapBuffers(GLFWwindow* window) {
  simulated::trace("swap");
  simulated::behind_us<decltype(glfwSwapBuffers)>("glfwSwapBuffers")(window);
}
