#include "interop/gl/api.hpp"

#include <EGL/egl.h>

namespace clview::interop {

bool has_gl_extension(std::string_view extension) {
  GLint count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &count);
  for (GLint index = 0; index < count; ++index) {
    if (extension == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index))) return true;
  }
  return false;
}

// Under libglvnd, these addresses serve GLX contexts too.
void (*gl_function_address(const char* name))() { return eglGetProcAddress(name); }

}  // namespace clview::interop
