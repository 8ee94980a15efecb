#include "viewer/display/frame_callback.hpp"

#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <wayland-client.h>

#include <algorithm>
#include <utility>

namespace clview::viewer {
namespace {

// Several refreshes of the slowest screen.
constexpr std::chrono::milliseconds longest_answer{150};

}  // namespace

std::unique_ptr<FrameCallback> FrameCallback::create(GLFWwindow* window) {
  // GLFW 3.3 is built for X11 or for Wayland, and the library that runs need not be the one that was linked.
  const auto surface_of = reinterpret_cast<wl_surface* (*)(GLFWwindow*)>(dlsym(RTLD_DEFAULT, "glfwGetWaylandWindow"));
  wl_surface* surface = surface_of != nullptr ? surface_of(window) : nullptr;
  return surface != nullptr ? std::make_unique<FrameCallback>(surface) : nullptr;
}

FrameCallback::~FrameCallback() {
  if (pending_ != nullptr) wl_callback_destroy(pending_);
}

void FrameCallback::request() {
  if (pending_ != nullptr) return;
  static constexpr wl_callback_listener listener{[](void* self, wl_callback*, std::uint32_t) {
    wl_callback_destroy(std::exchange(static_cast<FrameCallback*>(self)->pending_, nullptr));
  }};
  pending_ = wl_surface_frame(surface_);
  wl_callback_add_listener(pending_, &listener, this);
  deadline_ = Clock::now() + longest_answer;
}

void FrameCallback::wait() const {
  while (pending_ != nullptr && !overdue()) glfwWaitEventsTimeout(std::max(-seconds_since(deadline_), 0.001));
}

bool FrameCallback::overdue() const { return pending_ != nullptr && Clock::now() >= deadline_; }

}  // namespace clview::viewer
