#pragma once

#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "compute/job.hpp"
#include "system/clock.hpp"
#include "viewer/worker/known_kernels.hpp"
#include "viewer/worker/route.hpp"

// All that passes between the window and the worker: an order one way, and an outcome the other, both as values.
namespace clview {
struct Device;
}

namespace clview::viewer {

struct Order {
  Job job;
  FrameClock clock;
  std::optional<Route> route;  // to switch to first
  bool always = false;         // run even if the result would be the same
  bool as_typed = false;       // it is the job of the command line, so a mistake in it ends the program
};

// A finished run. Its texture stays as it is until the order after the next one.
struct Result {
  unsigned texture = 0;  // top row first, straight alpha
  Size room;             // the texture's size; the picture is at its top left
  ImageInfo info;
  std::shared_ptr<const Image> input;
  Chain chain;  // that ran, which is a stand-in's while the wanted one is being built or is broken
  FrameClock clock;
  std::optional<Survey> survey;
  std::vector<StageTime> stages;
  Clock::time_point started;
  double compute_ms = 0;    // the sum of the stages
  double transfer_ms = 0;   // what getting it into the texture cost, beyond the kernels
  bool warming_up = false;  // it was quick, but its times include costs that a second run will not have
};

struct EngineStatus {
  std::shared_ptr<const Device> device;  // null until it has started
  Method method = Method::automatic;     // in use
  Route wanted_route = Route::automatic;
  Route route = Route::automatic;
  std::vector<RouteProblem> passed_over;
  std::vector<std::string> advice;  // about the device and the route, to give once
  KnownKernels kernels;
  bool compiling = false;
  bool animated = false;   // a kernel takes time, index or its previous result
  bool remembers = false;  // the last of those
  bool takes_mouse = false;

  bool operator==(const EngineStatus&) const = default;
};

struct Outcome {
  enum class Kind { unchanged, ran, failed, abandoned };

  Kind kind = Kind::unchanged;
  std::optional<Result> result;  // if it ran
  EngineStatus status;
  std::string chain_problem;  // why the wanted job does not load
  std::string run_problem;
  std::string route_problem;  // why the order's route was not taken
  std::vector<std::string> notices;
  std::exception_ptr fatal;  // the device cannot start, or the job as typed cannot run
};

// What the worker is doing at the moment.
struct Activity {
  enum class Kind { starting, compiling, running };

  Kind kind = Kind::starting;
  Progress progress;
  std::shared_ptr<const EngineStatus> status;  // once the job has loaded, so that its sliders need not wait for the run
};

}  // namespace clview::viewer
