#include "viewer/timing/frame_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/statistics.hpp"

namespace clview::viewer {

nlohmann::ordered_json to_json(const FrameSummary& summary) {
  return {{"frames", summary.frames},   {"fps", summary.fps},
          {"mean_ms", summary.mean_ms}, {"p50_ms", summary.p50_ms},
          {"p95_ms", summary.p95_ms},   {"p99_ms", summary.p99_ms},
          {"max_ms", summary.max_ms},   {"one_percent_low_fps", summary.one_percent_low_fps}};
}

std::string to_text(const FrameSummary& summary) {
  if (summary.frames == 1) return fmt::format("1 frame of {:.3f} ms", summary.max_ms);
  return fmt::format(
      "{} frames, {:.1f} fps; frame_ms: mean {:.3f}, p50 {:.3f}, p95 {:.3f}, p99 {:.3f}, max {:.3f}; 1% low {:.1f} fps",
      summary.frames, summary.fps, summary.mean_ms, summary.p50_ms, summary.p95_ms, summary.p99_ms, summary.max_ms,
      summary.one_percent_low_fps);
}

double recorded_ms(double ms) {
  const double microseconds = std::max(ms, 0.0) * 1000;
  const double step = microseconds < 1e5 ? 1 : std::pow(10, std::floor(std::log10(microseconds)) - 4);
  return std::round(microseconds / step) * step / 1000;
}

void FrameTally::add(double frame_ms) {
  ++counts_[recorded_ms(frame_ms)];
  ++frames_;
}

void FrameTally::remove(double frame_ms) {
  const auto entry = counts_.find(recorded_ms(frame_ms));
  if (--entry->second == 0) counts_.erase(entry);
  --frames_;
}

FrameSummary FrameTally::summary() const {
  if (frames_ == 0) return {};
  const auto at = [&](double percent) {
    auto rank = static_cast<std::int64_t>(nearest_rank(frames_, percent));
    auto entry = counts_.begin();
    while ((rank -= entry->second) >= 0) ++entry;
    return entry->first;
  };
  double total_ms = 0;
  for (const auto& [ms, count] : counts_) total_ms += ms * static_cast<double>(count);

  const double mean_ms = total_ms / static_cast<double>(frames_);
  const double p99_ms = at(99);
  return {frames_, 1000 / mean_ms, mean_ms, at(50), at(95), p99_ms, counts_.rbegin()->first, 1000 / p99_ms};
}

}  // namespace clview::viewer
