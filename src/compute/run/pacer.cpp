#include "compute/run/pacer.hpp"

#include <algorithm>

#include "compute/plan/routine.hpp"
#include "compute/tuning.hpp"
#include "system/clock.hpp"

namespace clview {
namespace {

// A rate is trusted for this many times the work that it was measured on.
constexpr int growth = 8;
// Each value of a custom kernel's slider has a rate of its own.
constexpr std::size_t most_rates = 1000;

}  // namespace

void Pacer::begin_run(const RunControl& control) {
  if (control.stop.stop_requested()) throw Abandoned();
  if (rates_.size() > most_rates) rates_.clear();
  control_ = control;
  const bool cpu = session_.device().kind == DeviceKind::cpu;
  limit_ms_ = !control.interactive ? tuning::launch_ms
              : cpu                ? tuning::interactive_cpu_launch_ms
                                   : tuning::interactive_gpu_launch_ms;
  queued_ms_ = 0;
  probed_ = false;
}

int Pacer::units_for_next_launch(const Workload& workload, const Rate& rate, int left) const {
  const double trusted = growth * rate.most_work / workload.work_per_unit;
  double units = std::min(trusted, limit_ms_ / std::max(rate.ms_per_work * workload.work_per_unit, 1e-12));
  // A cheap top of the picture says little about its middle.
  const bool known_quick = rate.most_work >= workload.units * workload.work_per_unit && units >= workload.units;
  if (!workload.even && !known_quick) units = std::min<double>(units, divide_up(workload.units, growth));
  const int batches = std::max(static_cast<int>(std::min<double>(units, workload.units)) / workload.fewest_units, 1);
  const int count = batches * workload.fewest_units;
  return units >= left || left - count < workload.fewest_units / 2 ? left : count;
}

void Pacer::run(const Workload& workload, const Launcher& launch) {
  Rate& rate = rates_[workload.key];
  if (units_for_next_launch(workload, rate, workload.units) == workload.units) {
    const double expected_ms = rate.ms_per_work * workload.work_per_unit * workload.units;
    if (queued_ms_ > 0 && queued_ms_ + expected_ms > limit_ms_) {
      wait();
      heed({workload.filter_index});
    }
    queued_ms_ += expected_ms;
    launch(0, workload.units);
    return;
  }

  wait();
  const Clock::time_point start = Clock::now();
  for (int first = 0; first < workload.units;) {
    if (control_.report) control_.report({workload.filter_index, 1.0 * first / workload.units});
    const Clock::time_point launched = Clock::now();
    const int end = launch(first, first + units_for_next_launch(workload, rate, workload.units - first));
    wait();
    // The end of a row of work groups can be too little to fill the device, and would make it look slow.
    const int count = end - std::exchange(first, end);
    const double work = count * workload.work_per_unit;
    if (2 * count >= workload.fewest_units)
      rate = {milliseconds_since(launched) / work, std::max(rate.most_work, work)};
  }
  learn(workload, milliseconds_since(start));
  probed_ = probed_ || milliseconds_since(start) < limit_ms_;
}

void Pacer::learn(const Workload& workload, double ms) {
  const double work = workload.units * workload.work_per_unit;
  rates_[workload.key] = {ms / work, work};
}

void Pacer::heed(Progress progress) const {
  if (control_.report) control_.report(progress);
  if (control_.stop.stop_requested()) throw Abandoned();
}

void Pacer::wait() {
  session_.queue().finish();
  queued_ms_ = 0;
  if (control_.stop.stop_requested()) throw Abandoned();
}

}  // namespace clview
