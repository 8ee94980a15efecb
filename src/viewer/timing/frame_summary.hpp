#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace clview::viewer {

struct FrameSummary {
  std::int64_t frames = 0;
  double fps = 0;
  double mean_ms = 0;
  double p50_ms = 0;
  double p95_ms = 0;
  double p99_ms = 0;
  double max_ms = 0;
  double one_percent_low_fps = 0;
};

// One line.
std::string to_text(const FrameSummary& summary);
nlohmann::ordered_json to_json(const FrameSummary& summary);

// Rounds a time as the recordings write it: to a microsecond, or from 100 ms on to five digits.
double recorded_ms(double ms);

// Counts each distinct recorded time. That gives exact percentiles in bounded memory, however long it runs.
class FrameTally {
 public:
  void add(double frame_ms);
  void remove(double frame_ms);
  [[nodiscard]] FrameSummary summary() const;

 private:
  std::map<double, std::int64_t> counts_;
  std::int64_t frames_ = 0;
};

}  // namespace clview::viewer
