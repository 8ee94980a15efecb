#include "interop/bridge.hpp"

#include <algorithm>
#include <map>

#include "interop/routes/device_uuid.hpp"
#include "interop/routes/external_memory.hpp"
#include "interop/routes/gl_sharing.hpp"
#include "interop/routes/host_copy.hpp"
#include "system/clock.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

// Why the step failed, with no advice attached. Empty if it did not.
std::string problem_with(const auto& step) {
  try {
    step();
    return {};
  } catch (const cl::Error& error) {
    return fmt::format("{} failed with {}", error.what(), error_name(error.err()));
  } catch (const Error& error) {
    return error.what();
  }
}

bool draws_the_window(const Device& device) {
  return uuid_shared_with_gl(device) || problem_with([&] { require_sharing_device(device); }).empty();
}

}  // namespace

struct Bridge::State {
  struct SurfaceKey {
    Route route = Route::automatic;
    Size size;
    Depth depth = Depth::u8;
    bool operator==(const SurfaceKey&) const = default;
  };

  std::string sharing_context_problem;
  Session session;
  Route wanted = Route::automatic;
  Route route = Route::host_copy;
  std::map<Route, TextureMaker> open_routes;  // kept, so that switching back starts nothing again
  std::map<Route, std::string> problems;
  std::unique_ptr<RouteTexture> surface;
  SurfaceKey surface_key;

  explicit State(const Device& device) : session(device, Compiler::in_process, context_for(device)) {}

  // A sharing context serves every route, so routes can switch without a new session.
  cl::Context context_for(const Device& device) {
    cl::Context context;
    if (device.images) sharing_context_problem = problem_with([&] { context = make_sharing_context(device); });
    return context;
  }

  TextureMaker open(Route candidate) {
    if (candidate == Route::host_copy) return open_host_copy(session.device());
    if (candidate == Route::external_memory) return open_external_memory(session.device(), session.queue());
    if (!sharing_context_problem.empty()) throw Error("{}", sharing_context_problem);
    return open_gl_sharing(session.queue());
  }

  bool works(Route candidate) {
    forget_gl_errors();
    problems[candidate] = problem_with([&] {
      TextureMaker& maker = open_routes[candidate];
      if (!maker) maker = open(candidate);
      self_test(maker, session.queue());
    });
    return problems[candidate].empty();
  }

  // The surface on show is replaced last, when nothing can fail any more.
  std::vector<StageTime> fill(Route by, Pipeline& pipeline, FrameClock clock) {
    forget_gl_errors();
    const SurfaceKey key{by, pipeline.output().size, pipeline.output().depth()};
    std::unique_ptr<RouteTexture> fresh = key == surface_key ? nullptr : open_routes.at(by)(key.size, key.depth);
    RouteTexture& target = fresh != nullptr ? *fresh : *surface;
    const auto enqueue_into = [&](const cl::Image& image) { pipeline.enqueue(image, {clock}); };
    const auto run_and_map = [&] {
      pipeline.enqueue({clock});
      return pipeline.map();
    };
    target.fill({enqueue_into, run_and_map});

    std::vector<StageTime> stages = pipeline.stage_times();
    if (fresh != nullptr) surface = std::move(fresh);
    surface_key = key;
    return stages;
  }

  // A route is blamed only when a later one delivers the same frame. If none does, the fault is the job's.
  std::vector<StageTime> fill_or_fall_back(Pipeline& pipeline, FrameClock clock) {
    std::map<Route, std::string> failures;
    for (const Route candidate : routes_by_preference) {
      const bool usable = candidate == route || (candidate > route && problems[candidate].empty() && works(candidate));
      if (!usable) continue;
      std::vector<StageTime> stages;
      const auto attempt = [&] { stages = fill(candidate, pipeline, clock); };
      if (candidate == Route::host_copy) {
        attempt();
      } else if (std::string problem = problem_with(attempt); !problem.empty()) {
        failures[candidate] = std::move(problem);
        continue;
      }
      for (const auto& [failed, problem] : failures) problems[failed] = "it stopped working: " + problem;
      route = candidate;
      return stages;
    }
    throw Error("{} stopped working ({}), and no other route works; `clview devices` says why", name(route),
                failures[route]);
  }
};

Device choose_viewer_device(const std::vector<Platform>& platforms, std::string_view spec) {
  for (const Platform& platform : platforms) {
    for (const Device& device : platform.devices) {
      if (spec.empty() && device.images && draws_the_window(device)) return device;
    }
  }
  return choose_device(platforms, spec);
}

Bridge::Bridge(std::string_view device_spec, Route wanted)
    : state_(std::make_unique<State>(choose_viewer_device(list_platforms(), device_spec))) {
  select(wanted);
}

Bridge::~Bridge() = default;

Session& Bridge::session() { return state_->session; }
Route Bridge::wanted() const { return state_->wanted; }
Route Bridge::route() const { return state_->route; }

void Bridge::select(Route wanted) {
  const bool any = wanted == Route::automatic;
  for (const Route candidate : routes_by_preference) {
    if ((any || candidate == wanted) && state_->works(candidate)) {
      state_->wanted = wanted;
      state_->route = candidate;
      return;
    }
  }
  const Route last = any ? Route::host_copy : wanted;
  throw Error("{} does not work on {}: {}; {}", name(last), session().device().name, state_->problems[last],
              last == Route::host_copy ? "check the OpenGL driver" : "--interop auto takes a route that does");
}

std::vector<RouteStatus> Bridge::passed_over() const {
  std::vector<RouteStatus> failed;
  for (const auto& [route, problem] : state_->problems) {
    if (!problem.empty()) failed.push_back({route, problem});
  }
  return failed;
}

std::vector<RouteStatus> Bridge::survey() {
  std::vector<RouteStatus> all;
  for (const Route route : routes_by_preference) {
    state_->works(route);
    all.push_back({route, state_->problems[route]});
  }
  return all;
}

Delivery Bridge::deliver(Pipeline& pipeline, FrameClock clock) {
  check_texture_limit(pipeline.output().size);
  const Clock::time_point start = Clock::now();
  Delivery delivery{.stages = wanted() == Route::automatic ? state_->fill_or_fall_back(pipeline, clock)
                                                           : state_->fill(route(), pipeline, clock)};
  delivery.texture = state_->surface->texture();
  for (const StageTime& stage : delivery.stages) delivery.compute_ms += stage.device_ms;
  // All but the kernels' own time is charged to the route, waits and launch overhead included.
  delivery.transfer_ms = std::max(milliseconds_since(start) - delivery.compute_ms, 0.0);
  return delivery;
}

}  // namespace clview
