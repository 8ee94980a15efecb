#pragma once

#include <deque>

#include "viewer/control/controller.hpp"
#include "viewer/panel/toolkit/gui.hpp"

namespace clview::viewer {

// One redraw of the window, in its steps: take the input, lay out the panel, paint.
class Screen {
 public:
  Screen(App& app, Controller& controller) : app_(app), controller_(controller), gui_(app.window) {}

  void take_input();
  // Keys wait until a text field is ready for them, which for a new dialog takes a few redraws.
  [[nodiscard]] bool holds_keys() const { return !keys_.empty(); }
  void lay_out();
  void paint() { paint(target_); }

  // The last redraw again.
  Image screenshot();

 private:
  void paint(const Target& target);
  // There is no result yet, or only one of another picture while this one's is taking its time.
  [[nodiscard]] bool shows_input_alone() const;

  App& app_;
  Controller& controller_;
  Gui gui_;
  std::deque<KeyEvent> keys_;
  int turns_held_ = 0;
  Target target_{.size = {1, 1}};
};

}  // namespace clview::viewer
