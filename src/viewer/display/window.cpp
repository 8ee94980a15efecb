#include "viewer/display/window.hpp"

#include <GLFW/glfw3.h>

#include <span>
#include <utility>

namespace clview::viewer {
namespace {

// GLFW numbers keys by their place on a US keyboard, which would put Ctrl+Z on Y in Germany.
int key_in_layout(int key, int scancode) {
  const char* name = glfwGetKeyName(key, scancode);
  const char label = name != nullptr ? name[0] : '\0';
  if (label >= 'a' && label <= 'z') return GLFW_KEY_A + (label - 'a');
  // A layout with another alphabet keeps the US letters, but punctuation in a letter's place is no letter.
  const bool punctuation = label > ' ' && label <= '~';
  return punctuation && key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? GLFW_KEY_UNKNOWN : key;
}

// The panel, and a strip of the picture.
constexpr Size least_size{480, 360};

// Wayland does not say where a window is, and gets the first.
GLFWmonitor* monitor_under(int x, int y) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    Rectangle area;
    glfwGetMonitorWorkarea(monitor, &area.left, &area.top, &area.size.width, &area.size.height);
    if (x >= area.left && y >= area.top && x < area.left + area.size.width && y < area.top + area.size.height)
      return monitor;
  }
  return glfwGetPrimaryMonitor();
}

}  // namespace

Window::Window(Size size, bool vsync) : window_(size), vsync_(vsync), frame_callback_(FrameCallback::create(handle())) {
  glfwSwapInterval(vsync && !frame_callback_ ? 1 : 0);
  glfwSetWindowUserPointer(handle(), this);
  measure();
  const auto least = [&](int wanted, int asked_for) {
    return static_cast<int>(static_cast<float>(std::min(wanted, asked_for)) * shape_.scale / shape_.density);
  };
  glfwSetWindowSizeLimits(handle(), least(least_size.width, size.width), least(least_size.height, size.height),
                          GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowAttrib(handle(), GLFW_AUTO_ICONIFY, GLFW_FALSE);

  const auto stir = [](GLFWwindow* window, auto...) { ++of(window).event_count_; };
  glfwSetCursorEnterCallback(handle(), stir);
  glfwSetCursorPosCallback(handle(), stir);
  glfwSetMouseButtonCallback(handle(), stir);
  glfwSetScrollCallback(handle(), stir);
  glfwSetWindowFocusCallback(handle(), stir);
  glfwSetWindowRefreshCallback(handle(), stir);
  const auto reshape = [](GLFWwindow* window, auto...) { of(window).reshaped_ = true; };
  glfwSetFramebufferSizeCallback(handle(), reshape);
  glfwSetWindowContentScaleCallback(handle(), reshape);
  glfwSetWindowIconifyCallback(handle(), reshape);
  glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
    Window& self = of(window);
    self.dropped_files_.insert(self.dropped_files_.end(), paths, paths + count);
    ++self.event_count_;
  });
}

void Window::capture_keys() {
  glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned character) {
    of(window).keys_.push_back({.key = GLFW_KEY_UNKNOWN, .action = GLFW_PRESS, .character = character});
    ++of(window).event_count_;
  });
  glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    of(window).keys_.push_back({key_in_layout(key, scancode), action, modifiers, key, scancode});
    ++of(window).event_count_;
  });
}

Window& Window::of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

void Window::show() { glfwShowWindow(handle()); }
void Window::hide() {
  glfwHideWindow(handle());
  glfwPollEvents();
}
void Window::set_clipboard(const std::string& text) { glfwSetClipboardString(handle(), text.c_str()); }
void Window::close() { glfwSetWindowShouldClose(handle(), GLFW_TRUE); }
bool Window::closing() const { return glfwWindowShouldClose(handle()) == GLFW_TRUE; }
void Window::wake() { glfwPostEmptyEvent(); }

void Window::set_full_screen(bool full) {
  if (full == full_screen()) return;
  Rectangle place = windowed_.value_or(Rectangle{});
  windowed_.reset();
  if (!full)
    return glfwSetWindowMonitor(handle(), nullptr, place.left, place.top, place.size.width, place.size.height,
                                GLFW_DONT_CARE);
  glfwGetWindowPos(handle(), &place.left, &place.top);
  glfwGetWindowSize(handle(), &place.size.width, &place.size.height);
  GLFWmonitor* monitor = monitor_under(place.left + place.size.width / 2, place.top + place.size.height / 2);
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr) return;
  windowed_ = place;
  glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::present() {
  if (frame_callback_) {
    if (vsync_) frame_callback_->wait();
    frame_callback_->request();
  }
  glfwSwapBuffers(handle());
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle(), title.c_str());
}

void Window::measure() {
  int width = 0;
  glfwGetWindowSize(handle(), &width, nullptr);
  glfwGetFramebufferSize(handle(), &shape_.pixels.width, &shape_.pixels.height);
  glfwGetWindowContentScale(handle(), &shape_.scale, nullptr);
  shape_.hidden = out_of_sight_ || width == 0 || shape_.pixels.pixels() == 0 ||
                  glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_TRUE;
  if (!shape_.hidden) shape_.density = static_cast<float>(shape_.pixels.width) / static_cast<float>(width);
  ++event_count_;
}

bool Window::handle_events(double wait_seconds) {
  if (wait_seconds > 0 && event_count_ == events_reported_ && !reshaped_) {
    glfwWaitEventsTimeout(wait_seconds);
  } else {
    glfwPollEvents();
  }
  const bool out_of_sight = frame_callback_ && frame_callback_->overdue();
  reshaped_ |= std::exchange(out_of_sight_, out_of_sight) != out_of_sight;
  if (std::exchange(reshaped_, false)) measure();
  return std::exchange(events_reported_, event_count_) != event_count_;
}

std::vector<KeyEvent> Window::take_keys() { return std::exchange(keys_, {}); }
std::vector<std::filesystem::path> Window::take_dropped_files() { return std::exchange(dropped_files_, {}); }

}  // namespace clview::viewer
