#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "interop/gl_window.hpp"

namespace clview::viewer {

struct KeyEvent {
  int key = 0;  // GLFW_KEY_...; a letter is the one that the user's layout prints on the key
  int action = 0;
  int modifiers = 0;
  int physical_key = 0;
  int scancode = 0;
};

// The window and its events. It starts hidden.
class Window {
 public:
  Window(Size size, bool vsync);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  [[nodiscard]] GLFWwindow* handle() const { return window_.handle(); }

  void show();
  void set_title(const std::string& title);
  void set_clipboard(const std::string& text);
  void present();
  void close();
  [[nodiscard]] bool closing() const;
  [[nodiscard]] bool hidden() const;  // minimised, or of no size
  [[nodiscard]] Size framebuffer_size() const;

  // Handles events, waiting up to the given time for the first. Returns whether any calls for a new frame.
  bool handle_events(double wait_seconds);

  // Ends a wait, from any thread.
  static void wake();

  std::vector<KeyEvent> take_keys();
  std::vector<std::filesystem::path> take_dropped_files();

  // Call this once the GUI has installed its callbacks: keys go to take_keys alone.
  void capture_keys();

 private:
  static Window& of(GLFWwindow* handle);

  GlWindow window_;
  std::string title_;
  bool stirred_ = false;
  std::vector<KeyEvent> keys_;
  std::vector<std::filesystem::path> dropped_files_;
};

}  // namespace clview::viewer
