#pragma once

#include <memory>

#include "system/clock.hpp"

struct GLFWwindow;
struct wl_callback;
struct wl_surface;

namespace clview::viewer {

// A Wayland compositor calls back when it wants the next frame, and never while the window is out of sight. A swap with
// vsync would wait for that call without a limit, so the window turns vsync off and does its own waiting.
class FrameCallback {
 public:
  // Null unless the window is a Wayland one.
  static std::unique_ptr<FrameCallback> create(GLFWwindow* window);

  explicit FrameCallback(wl_surface* surface) : surface_(surface) {}
  ~FrameCallback();
  FrameCallback(const FrameCallback&) = delete;
  FrameCallback& operator=(const FrameCallback&) = delete;

  // Call it just before a swap. The answer comes with GLFW's events.
  void request();
  // Handles events until the answer has come or is overdue.
  void wait() const;
  [[nodiscard]] bool overdue() const;

 private:
  wl_surface* surface_;
  wl_callback* pending_ = nullptr;
  Clock::time_point deadline_;
};

}  // namespace clview::viewer
