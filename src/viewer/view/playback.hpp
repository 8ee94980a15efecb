#pragma once

#include <optional>

#include "compute/job.hpp"
#include "system/clock.hpp"

namespace clview::viewer {

// The time, the frame's number and the cursor that custom kernels get.
class Playback {
 public:
  [[nodiscard]] bool paused() const { return paused_; }
  void toggle_pause() {
    paused_ = !paused_;
    was_paused_ = true;
  }
  void step() { paused_ = stepping_ = due_ = true; }
  void restart() {
    forget_previous();
    restarting_ = due_ = true;
  }
  void forget_previous() { ++clock_.take; }
  void point_at(std::array<double, 2> pixel) { due_ = std::exchange(clock_.mouse, pixel) != pixel || due_; }

  // Whether a run is called for, even with the same job.
  [[nodiscard]] bool due() const { return due_; }

  // For a run that follows the one on show.
  FrameClock next(const std::optional<FrameClock>& shown) {
    constexpr double seconds_a_step = 1.0 / 60;
    const double lap = lap_ms(last_run_) / 1000;
    restarting_ = restarting_ && shown && shown->take != clock_.take;
    if (!shown || restarting_) {
      clock_.seconds = 0;
      clock_.index = 0;
    } else if (paused_) {
      clock_.seconds = shown->seconds + (stepping_ ? seconds_a_step : 0);
      clock_.index = shown->index + (stepping_ ? 1 : 0);
    } else {
      clock_.seconds += was_paused_ ? 0 : lap;
      clock_.index = shown->index + 1;
    }
    was_paused_ = paused_;
    stepping_ = due_ = false;
    return clock_;
  }

 private:
  FrameClock clock_;
  Clock::time_point last_run_ = Clock::now();
  bool paused_ = false;
  bool was_paused_ = false;
  bool stepping_ = false;
  bool restarting_ = false;
  bool due_ = false;
};

}  // namespace clview::viewer
