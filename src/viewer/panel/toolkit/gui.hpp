#pragma once

#include "system/clock.hpp"
#include "viewer/display/window.hpp"

namespace clview::viewer {

// How many frames ImGui takes to come to rest after an event.
inline constexpr int settling_frames = 3;

// Dear ImGui's context and back ends, its fonts and its scale. The differences between its versions are all here.
class Gui {
 public:
  explicit Gui(Window& window);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  // Returns whether a text field took the key. ImGui gets no others, or Tab would move its focus.
  bool offer_key(const KeyEvent& event);
  // Whether ImGui has yet to see an editing key or a modifier go up, which would change what the next key does.
  [[nodiscard]] bool owes_a_release() const { return frames_to_release_ > 0; }

  void begin_frame();
  void end_frame();

  // Draws the last frame that was ended.
  static void draw();

 private:
  void forward(const KeyEvent& event);
  void rescale(float scale, float density);

  Window& window_;
  std::vector<KeyEvent> late_releases_;  // before 1.87, ImGui misses a key that goes down and up within one frame
  int frames_to_release_ = 0;
  float scale_ = 0;
  float density_ = 0;
  std::uint64_t events_seen_ = 0;
  int quiet_frames_ = 0;
  Clock::time_point last_frame_ = Clock::now();
};

// Closes any open menu, and returns whether there was one.
bool close_popups();

// Until ImGui::PopFont.
void push_bold_font();

}  // namespace clview::viewer
