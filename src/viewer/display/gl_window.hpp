#pragma once

#include <memory>
#include <string>

#include "core/image/image.hpp"

struct GLFWwindow;

namespace clview {

// Starts GLFW and opens a hidden window whose OpenGL 3.3 core context is current, with glad loaded. One at a time.
// The context is the system's own kind (GLX on X11, EGL on Wayland) unless CLVIEW_GL_API is `egl`.
class GlWindow {
 public:
  // Throws an Error with the remedy if there is no display or no such context. The size is at scale 1.
  explicit GlWindow(Size size = {64, 64});

  [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }

 private:
  struct Library {
    Library();
    ~Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
  };

  Library library_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
};

// A second context, for another thread, that shares a window's textures. Make and destroy it on the window's thread.
class SharedGlContext {
 public:
  explicit SharedGlContext(GLFWwindow* window);

  // Makes it the current context of this thread, for as long as this lives.
  struct Current {
    explicit Current(const SharedGlContext& context);
    ~Current();
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
  };

 private:
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> hidden_window_;
};

// glGetString for GL_RENDERER, GL_VERSION and so on.
std::string gl_string(unsigned name);

}  // namespace clview
