#include "viewer/worker/runner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "viewer/worker/advice.hpp"

namespace clview::viewer {
namespace {

constexpr LoadOptions live{
    .specialise = true, .low_memory = false, .spare_room = true, .rgba_result = true, .ignore_stale_names = true};
// A first run that takes longer is not worth repeating for a cleaner time.
constexpr double quick_run_ms = 100;

// Returns the message of what the work throws, or nothing. Being stopped is no problem, and passes through.
std::string problem_with(const Order& order, Outcome& outcome, const auto& work) {
  try {
    work();
    return {};
  } catch (const Abandoned&) {
    throw;
  } catch (const KernelProblem& error) {
    return describe(error);
  } catch (const std::exception& error) {
    if (order.as_typed) outcome.fatal = std::current_exception();
    return describe(error);
  }
}

}  // namespace

Runner::Runner(const SharedGlContext& context, std::string_view device, Route route)
    : context_(context), textures_(choose_viewer_device(platforms_, device), route), pipeline_(textures_.session()) {
  status_.device = std::make_shared<const Device>(textures_.session().device());
  status_.advice = start_up_advice(platforms_, *status_.device, !device.empty(), textures_.bridge());
}

Outcome Runner::carry_out(const Order& order, const std::stop_token& stop,
                          const std::function<void(Activity)>& report) {
  Outcome outcome;
  try {
    if (order.route) outcome.route_problem = problem_with({}, outcome, [&] { textures_.select(*order.route); });
    report({Activity::Kind::compiling});
    load(order, stop, outcome);
    if (!pipeline_.loaded()) {
      outcome.kind = Outcome::Kind::failed;
    } else if (pipeline_.job() != order.job && !has_finished_before(pipeline_.job().chain)) {
      outcome.kind = outcome.chain_problem.empty() ? Outcome::Kind::unchanged : Outcome::Kind::failed;
    } else if (order.always || order.route || status_.animated || pipeline_.job() != last_run_) {
      const auto loaded = std::make_shared<const EngineStatus>(status());
      const auto report_progress = [&](Progress progress) { report({Activity::Kind::running, progress, loaded}); };
      report_progress({});
      const RunControl control{order.clock, true, stop, report_progress};
      outcome.run_problem = problem_with(order, outcome, [&] { outcome.result = run(control, outcome); });
      outcome.kind = outcome.result ? Outcome::Kind::ran : Outcome::Kind::failed;
      last_run_ = pipeline_.job();
      if (outcome.result) last_finished_ = pipeline_.job().chain;
    }
  } catch (const Abandoned&) {
    outcome.kind = Outcome::Kind::abandoned;
  }
  outcome.status = status();
  return outcome;
}

EngineStatus Runner::status() const {
  EngineStatus status = status_;
  status.wanted_route = textures_.wanted();
  status.route = textures_.route();
  status.passed_over = textures_.passed_over();
  return status;
}

void Runner::load(const Order& order, const std::stop_token& stop, Outcome& outcome) {
  bool loaded = false;
  outcome.chain_problem = problem_with(order, outcome, [&] {
    try {
      // With nothing to stand in for it, the first job is waited for.
      if (!pipeline_.loaded()) {
        LoadOptions first = live;
        first.specialise = false;
        first.ignore_stale_names = !order.as_typed;
        pipeline_.load(order.job, first, stop);
      }
      loaded = pipeline_.try_load(order.job, live);
    } catch (const UnboundKernel& unbound) {
      status_.kernels.note(order.job.chain.at(unbound.filter_index), *unbound.interface);
      throw;
    }
  });
  status_.compiling = !loaded && outcome.chain_problem.empty();
  if (!pipeline_.loaded()) return;
  if (!loaded) load_stand_in(order.job);
  note_loaded_job();
}

// The wanted job with the method and the custom kernels that last worked, so that sliders and the spin stay live.
void Runner::load_stand_in(Job job) {
  const Job& loaded = pipeline_.job();
  job.method = loaded.method;
  job.histogram = loaded.histogram;
  job.extent = loaded.extent;
  for (Filter& filter : job.chain) {
    if (!filter.source) continue;
    const auto good = std::ranges::find_if(loaded.chain, [&](const Filter& candidate) {
      return !candidate.bypassed && candidate.source && kernel_key(candidate) == kernel_key(filter);
    });
    filter.bypassed = filter.bypassed || good == loaded.chain.end();
    if (!filter.bypassed) filter.source = good->source;
  }
  try {
    pipeline_.try_load(job, live);
  } catch (const std::exception&) {
    return;  // the job loaded before stays, and the wanted job's own problem is on show
  }
}

// A kernel that crashed or had to be stopped must not stand in for its own repair.
bool Runner::has_finished_before(const Chain& chain) const {
  return std::ranges::all_of(chain, [&](const Filter& filter) {
    return filter.bypassed || !filter.source || std::ranges::contains(last_finished_, filter.source, &Filter::source);
  });
}

void Runner::note_loaded_job() {
  const Chain& chain = pipeline_.job().chain;
  status_.method = pipeline_.method();
  status_.animated = status_.remembers = status_.takes_mouse = false;
  for (int index = 0; index < std::ssize(chain); ++index) {
    if (const CustomInterface* kernel = pipeline_.custom_interface(index)) {
      status_.kernels.note(chain[index], *kernel);
      status_.animated = status_.animated || kernel->animated;
      status_.remembers = status_.remembers || kernel->remembers;
      status_.takes_mouse = status_.takes_mouse || kernel->takes_mouse;
    }
  }
}

Result Runner::run(const RunControl& control, Outcome& outcome) {
  const Job& job = pipeline_.job();
  Result result{.info = pipeline_.output(),
                .input = job.image,
                .chain = status_.kernels.fitted(job.chain),
                .clock = control.clock,
                .started = Clock::now()};
  const Route route = textures_.route();
  const Producer producer{.enqueue_into = [&](const cl::Image& image) { pipeline_.enqueue(image, control); },
                          .run_and_map =
                              [&] {
                                pipeline_.enqueue(control);
                                return pipeline_.map();
                              }};
  const Delivery delivery =
      textures_.deliver({result.info.size, result.info.depth(), pipeline_.output_size_varies()}, producer);
  result.texture = delivery.texture;
  result.room = delivery.room;
  // All but the kernels' own time is charged to the route, waits and launch overhead included.
  const double total_ms = milliseconds_since(result.started);
  result.stages = pipeline_.stage_times();
  for (const StageTime& stage : result.stages) result.compute_ms += stage.device_ms;
  result.transfer_ms = std::max(total_ms - result.compute_ms, 0.0);
  result.warming_up = (!std::exchange(has_run_, true) || pipeline_.probed()) && result.compute_ms < quick_run_ms;
  result.survey = pipeline_.survey();

  for (const RouteProblem& failed :
       textures_.route() == route ? std::vector<RouteProblem>{} : textures_.passed_over()) {
    if (failed.route == route)
      outcome.notices.push_back(
          fmt::format("{}: {}; now using {}", name(route), failed.reason, name(textures_.route())));
  }
  return result;
}

void Runner::tidy_up() {
  textures_.free_unsuitable_spare();
  if (!has_run_) return;
  const Job& job = pipeline_.job();
  const std::tuple needs{job.method, job.image->format(), job.settings, has_custom_kernel(job.chain)};
  if (std::exchange(prefetched_for_, needs) != needs) pipeline_.prefetch();
}

}  // namespace clview::viewer
