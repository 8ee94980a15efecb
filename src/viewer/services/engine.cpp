#include "viewer/services/engine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "viewer/document/recipe.hpp"

namespace clview::viewer {
namespace {

constexpr LoadOptions options{.specialise = true, .low_memory = false, .rgba_result = true, .ignore_stale_names = true};

std::string kernel_key(const Filter& custom) {
  const auto kernel = custom.values.find("kernel");
  return file_of(custom) + '\n' + (kernel == custom.values.end() ? "" : std::get<std::string>(kernel->second));
}

}  // namespace

Engine::Engine(std::string_view device, Route route, const Job& first)
    : bridge_(device, route), device_(bridge_.session().device()), pipeline_(bridge_.session()) {
  pipeline_.load(first, options);
  note_custom_kernels();
  run({});
  last_run_ = {};  // the first frame runs it again, for a time that is free of start-up costs
}

bool Engine::update(const Job& wanted, FrameClock clock, bool always, Messages& messages) {
  runs_wanted_job_ = false;
  const bool valid = messages.attempt(Topic::chain, [&] { runs_wanted_job_ = pipeline_.try_load(wanted, options); });
  compiling_ = valid && !runs_wanted_job_;
  if (!runs_wanted_job_) load_stand_in(wanted);

  const bool changed = pipeline_.job() != last_run_;
  if (changed) note_custom_kernels();
  if (!changed && !always && !animated_) return false;

  const Route route = bridge_.route();
  const bool ran = messages.attempt(Topic::run, [&] { run(clock); });
  for (const RouteStatus& failed : bridge_.route() == route ? std::vector<RouteStatus>{} : bridge_.passed_over()) {
    if (failed.route != route) continue;
    messages.notify(fmt::format("{}: {}; now using {}", name(route), failed.problem, name(bridge_.route())));
  }
  return ran;
}

bool Engine::build_finished(const Job& wanted) {
  try {
    return compiling_ && pipeline_.try_load(wanted, options);
  } catch (const std::exception&) {
    return true;
  }
}

// The wanted job with the method and the custom kernels that last worked, so that sliders and the spin stay live.
void Engine::load_stand_in(Job job) {
  const Job& loaded = pipeline_.job();
  job.method = loaded.method;
  job.histogram = loaded.histogram;
  for (Filter& filter : job.chain) {
    if (!filter.source) continue;
    const auto good = std::ranges::find_if(loaded.chain, [&](const Filter& candidate) {
      return !candidate.bypassed && candidate.source && kernel_key(candidate) == kernel_key(filter);
    });
    filter.bypassed = filter.bypassed || good == loaded.chain.end();
    if (!filter.bypassed) filter.source = good->source;
  }
  try {
    pipeline_.try_load(job, options);
  } catch (const std::exception&) {
    return;  // the job loaded before stays, and the wanted job's own problem is on show
  }
}

void Engine::note_custom_kernels() {
  const Chain& chain = pipeline_.job().chain;
  animated_ = false;
  for (int index = 0; index < std::ssize(chain); ++index) {
    if (const CustomInterface* kernel = pipeline_.custom_interface(index)) {
      interfaces_[kernel_key(chain[index])] = *kernel;
      animated_ = animated_ || kernel->animated;
    }
  }
}

void Engine::run(FrameClock clock) {
  last_run_ = pipeline_.job();
  result_.delivery = bridge_.deliver(pipeline_, clock);
  result_.info = pipeline_.output();
  result_.input = last_run_.image;
  if (last_run_.histogram) result_.histogram = pipeline_.histogram();
}

void Engine::select(Route route) {
  bridge_.select(route);
  last_run_ = {};
}

const CustomInterface* Engine::interface_of(const Filter& filter) const {
  const auto found = filter.source ? interfaces_.find(kernel_key(filter)) : interfaces_.end();
  return found == interfaces_.end() ? nullptr : &found->second;
}

}  // namespace clview::viewer
