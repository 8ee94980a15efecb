#include "viewer/timing/meter.hpp"

#include <algorithm>
#include <span>

namespace clview::viewer {
namespace {

constexpr std::size_t recent_frames = 300;
constexpr std::size_t frames_for_a_baseline = 100;
constexpr double refresh_seconds = 0.25;
// A percentile needs a frame on each side of it.
constexpr std::array<std::size_t, Meter::figure_names.size()> fewest_frames{3, 20, 100, 1, 1};
constexpr std::size_t blocks = 5;
constexpr double least_change = 1.05;

using Frames = std::span<const FrameTimes>;

std::array<double, Meter::figure_names.size()> figures_of(Frames frames) {
  FrameTally whole;
  FrameTally kernels;
  for (const FrameTimes& times : frames) {
    whole.add(times.frame_ms);
    kernels.add(times.compute_ms);
  }
  const FrameSummary summary = whole.summary();
  return {summary.p50_ms, summary.p95_ms, summary.p99_ms, summary.max_ms, kernels.summary().p50_ms};
}

// The least and the greatest of each figure, over consecutive blocks of the latest frames.
std::array<Range, Meter::figure_names.size()> spread_of(Frames frames, std::size_t block) {
  std::array<Range, Meter::figure_names.size()> spread;
  spread.fill({HUGE_VAL, 0});
  for (std::size_t count = 1; count <= blocks; ++count) {
    const auto figures = figures_of(frames.last(count * block).first(block));
    for (std::size_t i = 0; i < figures.size(); ++i)
      spread[i] = {std::min(spread[i].low, figures[i]), std::max(spread[i].high, figures[i])};
  }
  return spread;
}

// A change is real if every block of one side lies clear of every block of the other.
Meter::Figures ratios_between(const Meter::Reading& now, const Meter::Reading& pinned) {
  Meter::Figures ratios;
  const std::size_t block = std::min(now.frames.size(), pinned.frames.size()) / blocks;
  if (block == 0) return ratios;
  const auto after = spread_of(now.frames, block);
  const auto before = spread_of(pinned.frames, block);
  for (std::size_t i = 0; i < ratios.size(); ++i) {
    if (!now.ms[i] || pinned.ms[i].value_or(0) <= 0) continue;
    const double ratio = now.ms[i].value_or(0) / pinned.ms[i].value_or(1);
    const bool slower = ratio > least_change && after[i].low > before[i].high * least_change;
    const bool quicker = ratio * least_change < 1 && after[i].high * least_change < before[i].low;
    ratios[i] = slower || quicker ? ratio : 1;
  }
  return ratios;
}

}  // namespace

void Meter::add(const FrameRecord& frame) {
  if (recent_.size() == recent_frames) recent_.pop_front();
  recent_.push_back(frame.times);
  const bool spins = counted_ > 0 && frame.setting.chain != newest_.setting.chain;
  counted_ = std::min(counted_ + 1, recent_frames);
  newest_ = frame;
  if (spins) newest_.setting.chain = without_spin(frame.setting.chain);
  if (baseline_growing_) pin_baseline();
  if (seconds_since(refreshed_) >= refresh_seconds) refresh();
}

void Meter::refresh() {
  if (counted_ == 0) return;
  reading_ = {newest_.setting, {recent_.end() - static_cast<std::ptrdiff_t>(counted_), recent_.end()}, newest_.stages};
  double total_ms = 0;
  for (const FrameTimes& times : reading_.frames) total_ms += times.frame_ms;
  reading_.fps = 1000 * static_cast<double>(counted_) / total_ms;
  const auto figures = figures_of(reading_.frames);
  for (std::size_t i = 0; i < figures.size(); ++i) {
    if (counted_ >= fewest_frames[i]) reading_.ms[i] = figures[i];
  }
  ratios_ = baseline_ ? ratios_between(reading_, *baseline_) : Figures{};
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
  counted_ = 0;
  baseline_growing_ = false;
}

}  // namespace clview::viewer
