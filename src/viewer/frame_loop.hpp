#pragma once

#include <optional>

#include "viewer/screen.hpp"
#include "viewer/services/file_watcher.hpp"

namespace clview::viewer {

// Orders runs and redraws the window while there is a reason to, and otherwise sleeps.
//
// A frame is one run of the chain, shown. A quick run is waited for, so its frame goes in order: lay out, compute,
// paint, present. While a slow one goes on, the window is redrawn with the last result, and those are no frames.
class FrameLoop {
 public:
  FrameLoop(App& app, const Setup& setup);

  // Shows the window, and returns when it is closed or has shown its frames. Throws if the first job cannot run.
  void run();

  Image screenshot() { return screen_.screenshot(); }
  [[nodiscard]] const SettingTallies& tallies() const { return tallies_; }
  [[nodiscard]] double startup_ms() const { return startup_ms_.value_or(0); }

 private:
  // What a run will count as, which is settled when it is ordered.
  struct Pending {
    Clock::time_point turn_start;
    int changes = 0;
    bool measured = false;
  };

  void turn();
  std::optional<Outcome::Kind> collect(Clock::duration wait);
  void order_run(const Job& job, Clock::time_point turn_start);
  void present(FrameTimes& times);
  void end_frame(FrameTimes times);
  void end_start_up();
  void advance_spin();
  void poll_background();
  bool poll_files();

  // A start that fails must leave the last session as it was.
  [[nodiscard]] bool has_started() const;
  [[nodiscard]] bool spinning() const;
  // Whether the next result will differ, or is wanted, with no input at all.
  [[nodiscard]] bool continuous() const;
  // Whether the next run starts before the last result is painted.
  [[nodiscard]] bool overlaps() const;
  [[nodiscard]] bool on_a_gpu() const;
  [[nodiscard]] bool wants_run() const;
  [[nodiscard]] std::optional<Clock::time_point> next_busy_redraw() const;
  [[nodiscard]] double sleep_seconds() const;

  App& app_;
  const Setup& setup_;
  Controller controller_;
  Screen screen_;
  FileWatcher watcher_;
  SettingTallies tallies_;
  std::int64_t frames_ = 0;  // and runs that failed, so that --frames always ends
  int redraws_due_ = settling_frames;
  Pending pending_;
  Pending shown_;  // of the result on show
  std::optional<double> startup_ms_;
  Clock::time_point opened_ = Clock::now();
  Clock::time_point last_redraw_;
  std::optional<Clock::time_point> last_frame_;  // while frames follow each other without a pause
  std::optional<Clock::time_point> last_spin_;
  double spin_owed_ = 0;
};

}  // namespace clview::viewer
