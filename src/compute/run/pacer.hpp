#pragma once

#include <cstddef>
#include <functional>
#include <unordered_map>

#include "compute/device/session.hpp"
#include "compute/job.hpp"

namespace clview {

// A pass as units that can be launched apart, in any grouping, with the same pixels: tiles, work groups or rows.
struct Workload {
  std::size_t key = 0;  // equal for passes whose work costs the same
  int units = 1;
  double work_per_unit = 1;
  int fewest_units = 1;  // that are worth a launch
  bool even = true;      // all units cost about the same, which a user's kernel does not promise
  int filter_index = -1;
};

// Keeps each launch short, since a GPU's watchdog resets it after a few seconds, one long kernel starves the drawing,
// and a launch cannot be stopped. It times a new kind of work in growing launches, and remembers the rate.
// Work that is known to be quick gets one launch, and nothing waits for it.
class Pacer {
 public:
  // Enqueues the units from `first` up to `end` at most. Returns where it stopped.
  using Launcher = std::function<int(int first, int end)>;

  explicit Pacer(const Session& session) : session_(session) {}

  void begin_run(const RunControl& control);
  // Throws Abandoned if the run is stopped.
  void run(const Workload& workload, const Launcher& launch);
  // For a whole pass whose time has become known.
  void learn(const Workload& workload, double ms);

  // For work that is launched elsewhere: reports its progress, and throws Abandoned if the run is stopped.
  void heed(Progress progress) const;
  void note_probe() { probed_ = true; }
  [[nodiscard]] bool interactive() const { return control_.interactive; }

  // Whether the last run took several launches for a pass that needed only one, which its times then show.
  [[nodiscard]] bool probed() const { return probed_; }

 private:
  struct Rate {
    double ms_per_work = 0;
    double most_work = 0;  // that has been timed in one piece
  };

  [[nodiscard]] int units_for_next_launch(const Workload& workload, const Rate& rate, int left) const;
  void wait();

  const Session& session_;
  std::unordered_map<std::size_t, Rate> rates_;
  RunControl control_;
  double limit_ms_ = 0;
  double queued_ms_ = 0;
  bool probed_ = false;
};

}  // namespace clview
