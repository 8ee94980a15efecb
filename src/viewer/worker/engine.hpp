#pragma once

#include <optional>
#include <string>

#include "viewer/services/messages.hpp"
#include "viewer/worker/worker.hpp"

namespace clview::viewer {

// The window's side of the worker. It keeps the result up to date with the newest job, and never waits for long.
class Engine {
 public:
  // Starts on the first job at once. If that is as it was typed, a mistake in it is fatal.
  Engine(Worker::Maker make, std::function<void()> wake, const Job& first, bool as_typed = true);

  // Whether an order for this job is called for: it is new, or the last order left something to do.
  [[nodiscard]] bool wants_order(const Job& job) const;
  // Only while it is idle. With `always`, the chain runs even if nothing has changed.
  void order(const Job& job, FrameClock clock, bool always);
  // Abandons the order in progress if it is for another job, unless it is still young enough to finish soon.
  void supersede(const Job& newest);
  // Abandons the order in progress, and does not ask for it again.
  void stop();
  // Takes effect with the next order. If the route does not work, the one in use stays.
  void select(Route route) { next_route_ = route; }

  // Takes the outcome, if it is there or comes within the wait. Throws if it is fatal.
  std::optional<Outcome::Kind> collect(Clock::duration wait, Messages& messages);
  // Call it when nothing draws from any texture but the newest result's, and no order follows at once.
  void rest();
  // Abandons the order in progress. Returns whether the worker stopped within the wait.
  bool finish(Clock::duration wait);

  [[nodiscard]] bool idle() const { return !in_progress_; }
  [[nodiscard]] bool running_long() const;
  [[nodiscard]] bool stopped() const { return stopped_; }  // until the next order
  [[nodiscard]] bool has_finished(const Image& image) const { return !unfinished_ && ordered_.image.get() == &image; }
  [[nodiscard]] const EngineStatus& status() const { return status_; }
  [[nodiscard]] const std::optional<Result>& result() const { return result_; }
  // What is running or being built, and for how long, once that is long enough to be worth saying.
  [[nodiscard]] std::optional<std::string> busy_sign() const;

 private:
  void note(EngineStatus status);

  Job ordered_;
  bool in_progress_ = false;
  bool as_typed_ = true;
  bool unfinished_ = false;  // the last order was abandoned
  bool stopped_ = false;
  bool warming_up_ = false;
  bool rested_ = true;
  std::optional<Route> next_route_;
  Clock::time_point ordered_at_;
  Clock::time_point compiling_since_;
  EngineStatus status_;
  std::optional<Result> result_;
  Worker worker_;
};

// How often a build in the background is looked at.
inline constexpr std::chrono::milliseconds build_poll_interval{8};

}  // namespace clview::viewer
