#pragma once

#include <optional>

#include "viewer/lab.hpp"
#include "viewer/panel/gui.hpp"

namespace clview::viewer {

// The steps of one frame: take the input, lay out the panel, run the chain, paint, present.
class FrameMaker {
 public:
  explicit FrameMaker(Lab& lab);

  // Draws once without presenting, so that shaders and fonts are built before the clock starts.
  void rehearse();

  // `mark` is the last present, or the end of a sleep. It is moved to this frame's present.
  FrameTimes make(Clock::time_point& mark);

  // Whether the next frame will differ, or is wanted, with no input at all.
  [[nodiscard]] bool continuous() const;

  // The last frame again.
  Image screenshot();

 private:
  [[nodiscard]] bool spinning() const;
  void take_input();
  void advance_spin();
  void lay_out();
  bool compute();
  void paint(const Target& target);

  Lab& lab_;
  Gui gui_;
  Target target_;
  Clock::time_point started_ = Clock::now();
  std::optional<Clock::time_point> last_spin_;
  double spin_owed_ = 0;
};

}  // namespace clview::viewer
