#include "viewer/display/window.hpp"

#include <GLFW/glfw3.h>

#include <utility>

namespace clview::viewer {
namespace {

// GLFW numbers keys by their place on a US keyboard, which would put Ctrl+Z on Y in Germany.
int key_in_layout(int key, int scancode) {
  const char* label = glfwGetKeyName(key, scancode);
  const bool letter = label != nullptr && label[0] >= 'a' && label[0] <= 'z';
  return letter ? GLFW_KEY_A + (label[0] - 'a') : key;
}

}  // namespace

Window::Window(Size size, bool vsync) : window_({.size = size, .scale_to_monitor = true}) {
  glfwSwapInterval(vsync ? 1 : 0);
  glfwSetWindowUserPointer(handle(), this);

  const auto stir = [](GLFWwindow* window, auto...) { of(window).stirred_ = true; };
  glfwSetCharCallback(handle(), stir);
  glfwSetCursorEnterCallback(handle(), stir);
  glfwSetCursorPosCallback(handle(), stir);
  glfwSetFramebufferSizeCallback(handle(), stir);
  glfwSetMouseButtonCallback(handle(), stir);
  glfwSetScrollCallback(handle(), stir);
  glfwSetWindowContentScaleCallback(handle(), stir);
  glfwSetWindowFocusCallback(handle(), stir);
  glfwSetWindowIconifyCallback(handle(), stir);
  glfwSetWindowRefreshCallback(handle(), stir);
  glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
    Window& self = of(window);
    self.dropped_files_.insert(self.dropped_files_.end(), paths, paths + count);
    self.stirred_ = true;
  });
}

void Window::capture_keys() {
  glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    of(window).keys_.push_back({key_in_layout(key, scancode), action, modifiers, key, scancode});
    of(window).stirred_ = true;
  });
}

Window& Window::of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

void Window::show() { glfwShowWindow(handle()); }
void Window::set_clipboard(const std::string& text) { glfwSetClipboardString(handle(), text.c_str()); }
void Window::present() { glfwSwapBuffers(handle()); }
void Window::close() { glfwSetWindowShouldClose(handle(), GLFW_TRUE); }
bool Window::closing() const { return glfwWindowShouldClose(handle()) == GLFW_TRUE; }
void Window::wake() { glfwPostEmptyEvent(); }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle(), title.c_str());
}

bool Window::hidden() const {
  return framebuffer_size().pixels() == 0 || glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_TRUE;
}

Size Window::framebuffer_size() const {
  Size size;
  glfwGetFramebufferSize(handle(), &size.width, &size.height);
  return size;
}

bool Window::handle_events(double wait_seconds) {
  if (wait_seconds > 0) {
    glfwWaitEventsTimeout(wait_seconds);
  } else {
    glfwPollEvents();
  }
  return std::exchange(stirred_, false);
}

std::vector<KeyEvent> Window::take_keys() { return std::exchange(keys_, {}); }
std::vector<std::filesystem::path> Window::take_dropped_files() { return std::exchange(dropped_files_, {}); }

}  // namespace clview::viewer
