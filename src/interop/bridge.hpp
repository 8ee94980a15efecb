#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compute/device/session.hpp"
#include "compute/pipeline.hpp"

namespace clview {

enum class Route { automatic, gl_sharing, external_memory, host_copy };

// As after --interop, in the enum's order.
inline constexpr std::array<std::string_view, 4> route_names{"auto", "gl-sharing", "external-memory", "host-copy"};

constexpr std::string_view name(Route route) { return route_names[static_cast<int>(route)]; }

inline constexpr std::array routes_by_preference{Route::gl_sharing, Route::external_memory, Route::host_copy};

struct RouteStatus {
  Route route = Route::automatic;
  std::string problem;  // why it does not work here; empty if it does
};

struct Delivery {
  unsigned texture = 0;    // GL_TEXTURE_2D, one level, top row first, straight alpha; valid until the next deliver
  double transfer_ms = 0;  // what getting the result into the texture cost, beyond the kernels
  double compute_ms = 0;   // the sum of the stages
  std::vector<StageTime> stages;
};

// As choose_device, but an empty spec prefers the device that runs the current GL context.
Device choose_viewer_device(const std::vector<Platform>& platforms, std::string_view spec);

// Joins an OpenCL device to the current GL context, and puts results into a texture by the best route that works.
// Make and destroy it with that context current and glad loaded. Pipelines on its session must go first.
class Bridge {
 public:
  // An empty device_spec prefers the GPU that drives the context. A route asked for by name works or throws.
  Bridge(std::string_view device_spec, Route wanted);
  ~Bridge();
  Bridge(const Bridge&) = delete;
  Bridge& operator=(const Bridge&) = delete;

  Session& session();

  // If it throws, the route in use stays.
  void select(Route wanted);
  [[nodiscard]] Route wanted() const;
  [[nodiscard]] Route route() const;  // never automatic

  // The routes that were tried and failed, with the reasons, including any that failed in mid-run.
  [[nodiscard]] std::vector<RouteStatus> passed_over() const;

  // Tries every route.
  std::vector<RouteStatus> survey();

  // Runs the pipeline's loaded job, and returns once GL may draw the result. Under automatic, a failing route is
  // replaced by the next. If it throws, the texture delivered before stays valid.
  Delivery deliver(Pipeline& pipeline, FrameClock clock);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clview
