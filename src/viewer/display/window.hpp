#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/filters/operation.hpp"
#include "viewer/display/frame_callback.hpp"
#include "viewer/display/gl_window.hpp"

namespace clview::viewer {

struct KeyEvent {
  int key = 0;  // GLFW_KEY_...; a letter is the one that the user's layout prints on the key
  int action = 0;
  int modifiers = 0;
  int physical_key = 0;
  int scancode = 0;
  char32_t character = 0;  // set in the event that follows a key which types something; that one has no key
};

// The window and its events. It starts hidden.
class Window {
 public:
  Window(Size size, bool vsync);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  [[nodiscard]] GLFWwindow* handle() const { return window_.handle(); }

  void show();
  void hide();
  void set_title(const std::string& title);
  void set_clipboard(const std::string& text);
  void set_full_screen(bool full);
  [[nodiscard]] bool full_screen() const { return windowed_.has_value(); }
  void present();
  void close();
  [[nodiscard]] bool closing() const;

  // Asking the display server anything makes it finish the last frame first, so this is kept from the last event.
  struct Shape {
    Size pixels;
    float scale = 1;      // pixels for each of the design's: 2 on a HiDPI screen
    float density = 1;    // pixels for each screen coordinate: 2 on such a screen under macOS or Wayland
    bool hidden = false;  // minimised, of no size, or out of sight under Wayland
  };
  [[nodiscard]] const Shape& shape() const { return shape_; }

  // Rises with every event.
  [[nodiscard]] std::uint64_t event_count() const { return event_count_; }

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
  void measure();

  GlWindow window_;
  bool vsync_;
  std::unique_ptr<FrameCallback> frame_callback_;
  bool out_of_sight_ = false;
  std::optional<Rectangle> windowed_;  // where it was before it filled the screen
  std::string title_;
  Shape shape_;
  bool reshaped_ = false;
  std::uint64_t event_count_ = 0;
  std::uint64_t events_reported_ = 0;
  std::vector<KeyEvent> keys_;
  std::vector<std::filesystem::path> dropped_files_;
};

}  // namespace clview::viewer
