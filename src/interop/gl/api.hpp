// The library calls libOpenGL directly, so it needs no loader and cannot disturb its user's.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <string_view>

namespace clview::interop {

bool has_gl_extension(std::string_view extension);

// libOpenGL exports only the core functions. Check the extension first: every name has an address.
void (*gl_function_address(const char* name))();
#define GL_EXTENSION(function) reinterpret_cast<decltype(&(function))>(gl_function_address(#function))

}  // namespace clview::interop
