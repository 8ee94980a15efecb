#include "viewer/worker/engine.hpp"

#include <fmt/format.h>

#include "viewer/document/recipe.hpp"

namespace clview::viewer {
namespace {

using namespace std::chrono_literals;

// Abandoning every run at once would leave the picture frozen all through a drag.
constexpr auto young_run = 100ms;
// A sign for anything shorter would only flicker.
constexpr auto worth_a_sign = 300ms;
constexpr auto worth_stopping = 2s;

}  // namespace

Engine::Engine(Worker::Maker make, std::function<void()> wake, const Job& first, bool as_typed)
    : ordered_(first), as_typed_(as_typed), worker_(std::move(make), std::move(wake)) {
  order(first, {}, false);
}

bool Engine::wants_order(const Job& job) const {
  return job != ordered_ || unfinished_ || warming_up_ || next_route_ ||
         (status_.compiling && Clock::now() >= ordered_at_ + build_poll_interval);
}

void Engine::order(const Job& job, FrameClock clock, bool always) {
  as_typed_ = as_typed_ && !result_ && job.chain == ordered_.chain && job.method == ordered_.method &&
              job.settings == ordered_.settings;
  ordered_ = job;
  ordered_at_ = Clock::now();
  in_progress_ = true;
  rested_ = stopped_ = false;
  worker_.start({job, clock, std::exchange(next_route_, std::nullopt), always || warming_up_, as_typed_});
}

void Engine::supersede(const Job& newest) {
  if (in_progress_ && Clock::now() >= ordered_at_ + young_run && (next_route_ || newest != ordered_)) worker_.abandon();
}

void Engine::stop() {
  stopped_ = in_progress_;
  worker_.abandon();
}

std::optional<Outcome::Kind> Engine::collect(Clock::duration wait, Messages& messages) {
  std::optional<Outcome> outcome = worker_.take(in_progress_ ? wait : 0ms);
  if (!outcome) {
    if (const auto status = in_progress_ ? worker_.activity().status : nullptr) note(*status);
    return std::nullopt;
  }
  in_progress_ = false;
  if (outcome->fatal) std::rethrow_exception(outcome->fatal);
  note(std::move(outcome->status));
  stopped_ = stopped_ && outcome->kind == Outcome::Kind::abandoned;
  unfinished_ = outcome->kind == Outcome::Kind::abandoned && !stopped_;
  if (stopped_) messages.report(Topic::run, "the run was stopped; it starts again at the next change or save");
  warming_up_ = outcome->result && outcome->result->warming_up;
  if (outcome->result) result_ = std::move(outcome->result);

  messages.notify(outcome->notices);
  if (!outcome->route_problem.empty()) messages.report(Topic::action, outcome->route_problem);
  messages.update(Topic::chain, outcome->chain_problem);
  if (outcome->kind == Outcome::Kind::ran || outcome->kind == Outcome::Kind::failed)
    messages.update(Topic::run, outcome->run_problem);
  return outcome->kind;
}

void Engine::note(EngineStatus status) {
  if (status.compiling && !status_.compiling) compiling_since_ = ordered_at_;
  status_ = std::move(status);
}

void Engine::rest() {
  if (idle() && !std::exchange(rested_, true)) worker_.let_tidy_up();
}

bool Engine::finish(Clock::duration wait) {
  worker_.abandon();
  return !in_progress_ || worker_.take(wait);
}

bool Engine::running_long() const {
  return in_progress_ && Clock::now() >= ordered_at_ + worth_stopping &&
         worker_.activity().kind == Activity::Kind::running;
}

std::optional<std::string> Engine::busy_sign() const {
  const Clock::time_point now = Clock::now();
  if (!in_progress_ || now < ordered_at_ + worth_a_sign) {
    if (!status_.compiling || now < compiling_since_ + worth_a_sign) return std::nullopt;
    return fmt::format("Compiling…  {:.1f} s", seconds_since(compiling_since_));
  }
  const auto [kind, progress, status] = worker_.activity();
  std::string what = kind == Activity::Kind::starting    ? "Starting the device…"
                     : kind == Activity::Kind::compiling ? "Compiling…"
                                                         : "Running…";
  if (progress.filter_index >= 0 && progress.filter_index < std::ssize(ordered_.chain))
    what =
        fmt::format("Running {}…  {:.0f}%", title_of(ordered_.chain[progress.filter_index]), 100 * progress.share_done);
  return fmt::format("{}  {:.1f} s", what, seconds_since(ordered_at_));
}

}  // namespace clview::viewer
