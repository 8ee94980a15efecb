#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "viewer/model/clock.hpp"
#include "viewer/model/frame_summary.hpp"
#include "viewer/model/recorder.hpp"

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

  void pin_baseline();
  void drop_baseline() { baseline_.reset(); }

  // After a change, only the frames since then are set against the baseline.
  void note_change();

  [[nodiscard]] const Reading& reading() const { return reading_; }
  [[nodiscard]] const std::optional<Reading>& baseline() const { return baseline_; }
  [[nodiscard]] const std::deque<FrameTimes>& recent() const { return recent_; }

 private:
  std::deque<FrameTimes> recent_;
  FrameTally frames_;
  FrameTally kernels_;
  std::vector<StageTime> stages_;
  Reading reading_;
  Clock::time_point refreshed_;
  std::optional<Reading> baseline_;
};

}  // namespace clview::viewer
