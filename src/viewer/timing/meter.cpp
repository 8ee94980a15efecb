#include "viewer/timing/meter.hpp"

namespace clview::viewer {
namespace {

constexpr std::size_t recent_frames = 300;
constexpr std::size_t frames_for_a_baseline = 60;
constexpr double refresh_seconds = 0.25;

}  // namespace

void Meter::add(const FrameTimes& times, const std::vector<StageTime>& stages) {
  if (counted_ == recent_frames) {
    frames_.remove(recent_.front().frame_ms);
    kernels_.remove(recent_.front().compute_ms);
    --counted_;
  }
  if (recent_.size() == recent_frames) recent_.pop_front();
  recent_.push_back(times);
  frames_.add(times.frame_ms);
  kernels_.add(times.compute_ms);
  ++counted_;
  stages_ = stages;
  if (baseline_growing_) pin_baseline();
  if (seconds_since(refreshed_) >= refresh_seconds) refresh();
}

void Meter::refresh() {
  if (counted_ == 0) return;
  reading_ = {frames_.summary(), kernels_.summary(), stages_};
  refreshed_ = Clock::now();
}

void Meter::pin_baseline() {
  refresh();
  baseline_ = reading_;
  baseline_growing_ = counted_ < frames_for_a_baseline;
}

void Meter::drop_baseline() {
  baseline_.reset();
  baseline_growing_ = false;
}

void Meter::note_change() {
  frames_ = {};
  kernels_ = {};
  counted_ = 0;
  baseline_growing_ = false;
}

}  // namespace clview::viewer
