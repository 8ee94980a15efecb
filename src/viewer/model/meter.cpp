#include "viewer/model/meter.hpp"

namespace clview::viewer {
namespace {

constexpr std::size_t recent_frames = 300;
constexpr double refresh_seconds = 0.25;

}  // namespace

void Meter::add(const FrameTimes& times, const std::vector<StageTime>& stages) {
  if (recent_.size() == recent_frames) {
    frames_.remove(recent_.front().frame_ms);
    kernels_.remove(recent_.front().compute_ms);
    recent_.pop_front();
  }
  recent_.push_back(times);
  frames_.add(times.frame_ms);
  kernels_.add(times.compute_ms);
  stages_ = stages;
  if (seconds_since(refreshed_) >= refresh_seconds) refresh();
}

void Meter::refresh() {
  if (recent_.empty()) return;
  reading_ = {frames_.summary(), kernels_.summary(), stages_};
  refreshed_ = Clock::now();
}

void Meter::pin_baseline() {
  refresh();
  baseline_ = reading_;
}

void Meter::note_change() {
  if (!baseline_) return;
  recent_.clear();
  frames_ = {};
  kernels_ = {};
}

}  // namespace clview::viewer
