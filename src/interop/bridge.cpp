#include "interop/bridge.hpp"

#include <algorithm>
#include <map>

#include "core/image/room.hpp"
#include "interop/routes/device_uuid.hpp"
#include "interop/routes/external_memory.hpp"
#include "interop/routes/gl_sharing.hpp"
#include "interop/routes/host_copy.hpp"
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
  struct Slot {
    std::unique_ptr<RouteTexture> texture;
    Route route = Route::automatic;
    Size room;
    Depth depth = Depth::u8;

    [[nodiscard]] bool suits(Route by, const FrameShape& shape) const {
      return texture && route == by && depth == shape.depth &&
             (shape.size_varies ? room_suits(room, shape.size) : room == shape.size);
    }
  };

  std::string sharing_context_problem;
  Session session;
  Route wanted = Route::automatic;
  Route route = Route::host_copy;
  std::map<Route, TextureMaker> open_routes;  // kept, so that switching back starts nothing again
  std::map<Route, std::string> problems;
  Slot shown;
  Slot spare;
  FrameShape last_shape;

  explicit State(const Device& device) : session(device, Compiler::child, context_for(device)) {}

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

  void fill(Route by, const FrameShape& shape, const Producer& producer) {
    forget_gl_errors();
    if (!spare.suits(by, shape)) {
      const Size room = shape.size_varies ? grown_room(shown.room, shape.size, longest_side()) : shape.size;
      spare = {};
      spare = {open_routes.at(by)(room, shape.depth), by, room, shape.depth};
    }
    spare.texture->fill(shape.size, producer);
    std::swap(shown, spare);
    last_shape = shape;
  }

  [[nodiscard]] int longest_side() const {
    const DeviceLimits& limits = session.device().limits;
    return static_cast<int>(std::min<std::size_t>(
        {limits.image_width, limits.image_height, static_cast<std::size_t>(longest_texture_side())}));
  }

  // A route is blamed only when a later one delivers the same frame. If none does, the fault is the producer's.
  void fill_or_fall_back(const FrameShape& shape, const Producer& producer) {
    std::map<Route, std::string> failures;
    for (const Route candidate : routes_by_preference) {
      const bool usable = candidate == route || (candidate > route && problems[candidate].empty() && works(candidate));
      if (!usable) continue;
      const auto attempt = [&] { fill(candidate, shape, producer); };
      if (candidate == Route::host_copy) {
        attempt();
      } else if (std::string problem = problem_with(attempt); !problem.empty()) {
        failures[candidate] = std::move(problem);
        continue;
      }
      for (const auto& [failed, problem] : failures) problems[failed] = "it stopped working: " + problem;
      route = candidate;
      return;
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

Delivery Bridge::deliver(const FrameShape& shape, const Producer& producer) {
  check_texture_limit(shape.size);
  wanted() == Route::automatic ? state_->fill_or_fall_back(shape, producer) : state_->fill(route(), shape, producer);
  return {state_->shown.texture->texture(), state_->shown.room};
}

void Bridge::free_unsuitable_spare() {
  if (!state_->spare.suits(route(), state_->last_shape)) state_->spare = {};
}

}  // namespace clview
