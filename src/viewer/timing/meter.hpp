#pragma once

#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "system/clock.hpp"
#include "viewer/timing/recorder.hpp"

namespace clview::viewer {

// The figures on the panel, over the latest frames that ran the chain.
class Meter {
 public:
  static constexpr std::array<std::string_view, 5> figure_names{"p50", "p95", "p99", "max", "kernels"};
  // Each is missing while there are too few frames for it.
  using Figures = std::array<std::optional<double>, figure_names.size()>;

  struct Reading {
    Setting setting;
    std::vector<FrameTimes> frames;
    std::vector<StageTime> stages;
    double fps = 0;
    Figures ms;
  };

  void add(const FrameRecord& frame);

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
  // The reading's figures over the baseline's. One that differs by no more than the noise is exactly 1.
  [[nodiscard]] const Figures& ratios() const { return ratios_; }

 private:
  std::deque<FrameTimes> recent_;
  std::size_t counted_ = 0;  // the newest this many are of the present setting
  FrameRecord newest_;
  Reading reading_;
  Clock::time_point refreshed_;
  std::optional<Reading> baseline_;
  bool baseline_growing_ = false;
  Figures ratios_;
};

}  // namespace clview::viewer
