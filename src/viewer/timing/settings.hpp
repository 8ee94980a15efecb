#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "core/image/image.hpp"
#include "viewer/timing/frame_summary.hpp"

namespace clview::viewer {

// What decides a frame's work.
struct Setting {
  std::string method;
  std::string interop;
  std::string chain;
  Size size;  // of the input; zeros in a recording that does not say
};

// Without the angle of its first rotate, which a spin changes.
std::string without_spin(const std::string& chain);

struct SettingSummary {
  std::string file;
  Setting setting;  // its chain has no angle if that varied
  FrameSummary frames;
  FrameSummary kernels;
};

// Keeps each setting's frames apart.
class SettingTallies {
 public:
  // Returns the setting's place among the summaries.
  std::size_t add(const Setting& setting, double frame_ms, double compute_ms);

  // In the order in which they first ran.
  [[nodiscard]] std::vector<SettingSummary> summaries() const;
  [[nodiscard]] FrameSummary pooled() const { return pooled_.summary(); }

 private:
  struct Tallies {
    Setting setting;
    FrameTally frames;
    FrameTally kernels;
  };

  std::map<std::tuple<std::string, std::string, std::string, int, int>, std::size_t> places_;
  std::vector<Tallies> tallies_;
  FrameTally pooled_;
};

// The places of those with the most frames, in order. A drag leaves many settings of a frame or two.
std::vector<std::size_t> main_settings(const std::vector<SettingSummary>& summaries, std::size_t most);

// A row for each main setting, with its median time against the first's.
std::string to_table(const std::vector<SettingSummary>& summaries);

// Its method and route, and whatever else tells it from the others.
std::string label_of(const SettingSummary& summary, const std::vector<SettingSummary>& all);

}  // namespace clview::viewer
