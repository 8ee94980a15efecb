#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "system/clock.hpp"
#include "viewer/timing/frame_summary.hpp"
#include "viewer/timing/recorder.hpp"

namespace clview::viewer {

// The figures on the panel, over the latest frames that ran the chain.
class Meter {
 public:
  struct Reading {
    FrameSummary frames;
    FrameSummary kernels;
    std::vector<StageTime> stages;
  };

  void add(const FrameTimes& times, const std::vector<StageTime>& stages);

  // The reading changes only a few times a second, so that it can be read. This brings it up to date now.
  void refresh();

  // A baseline of only a few frames goes on taking in more, until it has enough or there is a change.
  void pin_baseline();
  void drop_baseline();

  // The figures start afresh, so that they describe one setting.
  void note_change();

  [[nodiscard]] const Reading& reading() const { return reading_; }
  [[nodiscard]] const std::optional<Reading>& baseline() const { return baseline_; }
  [[nodiscard]] const std::deque<FrameTimes>& recent() const { return recent_; }

 private:
  std::deque<FrameTimes> recent_;
  std::size_t counted_ = 0;  // the newest this many are in the tallies
  FrameTally frames_;
  FrameTally kernels_;
  std::vector<StageTime> stages_;
  Reading reading_;
  Clock::time_point refreshed_;
  std::optional<Reading> baseline_;
  bool baseline_growing_ = false;
};

}  // namespace clview::viewer
