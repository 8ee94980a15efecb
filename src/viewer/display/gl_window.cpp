#include "viewer/display/gl_window.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <cstdlib>
#include <string_view>

#include "system/error.hpp"

namespace clview {
namespace {

std::string glfw_problem() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "GLFW gave no reason";
}

int context_api() {
  const char* setting = std::getenv("CLVIEW_GL_API");
  const std::string_view api = setting != nullptr ? setting : "";
  if (api.empty() || api == "native") return GLFW_NATIVE_CONTEXT_API;
  if (api == "egl") return GLFW_EGL_CONTEXT_API;
  throw UsageError("CLVIEW_GL_API is \"{}\"; set it to native or egl", api);
}

GLFWwindow* open_window(Size size, GLFWwindow* shared_with = nullptr) {
  glfwWindowHint(GLFW_CONTEXT_CREATION_API, context_api());
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS offers no other core context
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "clview");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "clview");
  // The name of the desktop entry. The hint is new in GLFW 3.4, which may run a program that was built with 3.3.
  constexpr int wayland_app_id = 0x00026001;
  glfwWindowHintString(wayland_app_id, "clview");
  glfwGetError(nullptr);
  GLFWwindow* window = glfwCreateWindow(size.width, size.height, "clview", nullptr, shared_with);
  if (window == nullptr) {
    throw Error("cannot open an OpenGL 3.3 window ({}); install your GPU's OpenGL driver, or libgl1-mesa-dri",
                glfw_problem());
  }
  return window;
}

}  // namespace

GlWindow::Library::Library() {
  if (glfwInit() == GLFW_FALSE) {
    throw Error("no display ({}); run it on a desktop or under xvfb-run, or use `clview apply`, which needs none",
                glfw_problem());
  }
}

GlWindow::Library::~Library() { glfwTerminate(); }

GlWindow::GlWindow(Size size) : window_(open_window(size), glfwDestroyWindow) {
  glfwMakeContextCurrent(handle());
  if (gladLoadGL(glfwGetProcAddress) == 0) {
    throw Error("cannot load OpenGL's functions ({}); reinstall your GPU's OpenGL driver", glfw_problem());
  }
}

SharedGlContext::SharedGlContext(GLFWwindow* window) : hidden_window_(open_window({1, 1}, window), glfwDestroyWindow) {}

SharedGlContext::Current::Current(const SharedGlContext& context) {
  glfwMakeContextCurrent(context.hidden_window_.get());
}
SharedGlContext::Current::~Current() { glfwMakeContextCurrent(nullptr); }

std::string gl_string(unsigned name) {
  const auto* text = reinterpret_cast<const char*>(glGetString(name));
  return text != nullptr ? text : "";
}

}  // namespace clview
