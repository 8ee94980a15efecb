#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "compute/method.hpp"
#include "core/filters/chain.hpp"
#include "core/image/image.hpp"
#include "system/error.hpp"

// The plain values that go into a Pipeline and come out of it.
namespace clview {

// Everything that decides what a run computes.
struct Job {
  std::shared_ptr<const Image> image;  // uploaded again only when the pointer changes
  Chain chain;
  ChainSettings settings;
  Method method = Method::automatic;
  bool histogram = false;

  bool operator==(const Job&) const = default;
};

// How a job is made ready. Each option stands by itself.
struct LoadOptions {
  bool specialise = false;          // build kernels for this job alone: the same pixels sooner, after a longer build
  bool low_memory = true;           // on a CPU, work a huge picture in bands and give finished rows back
  bool spare_room = false;          // allocate with room to grow, since the next job may be a little larger
  bool rgba_result = false;         // four channels, as a texture or a video pipe needs
  bool ignore_stale_names = false;  // a custom filter may name what its file, being edited, no longer has

  bool operator==(const LoadOptions&) const = default;
};

// What custom kernels get as `time` and `index`.
struct FrameClock {
  double seconds = 0;
  std::uint32_t index = 0;
};

struct Progress {
  int filter_index = -1;
  double share_done = 0;  // of the pass that is running
};

// A long run is many launches. Between them it reports its progress, and it ends with Abandoned if asked to stop.
struct RunControl {
  FrameClock clock;
  bool interactive = false;  // a window is being drawn meanwhile, so launches are shorter still
  std::stop_token stop;
  std::function<void(Progress)> report;
};

struct Abandoned : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "it was stopped"; }
};

// A custom kernel takes weights, and its filter gives none.
struct MissingWeights : Error {
  using Error::Error;
  int filter_index = -1;
};

struct StageTime {
  int filter_index = -1;  // in the chain; -1 for a pass that belongs to no filter
  std::string filter;     // as after -f
  std::array<std::size_t, 2> work_group{};
  double device_ms = 0;  // from OpenCL events
  bool fused = false;    // it ran inside another filter's pass, and has no time of its own
};

// What the panel needs to know about a custom filter's kernel.
struct CustomInterface {
  std::vector<std::string> kernel_names;  // all in the file
  std::vector<Parameter> scalars;         // the arguments that become sliders
  bool takes_sampler = false;
  bool takes_weights = false;
  bool animated = false;  // takes time or index

  bool operator==(const CustomInterface&) const = default;
};

// Counts of R, G and B over [0, 1], as stored; floats outside it fall in the end bins.
using Histogram = std::array<std::array<std::uint32_t, 256>, 3>;

}  // namespace clview
