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
  std::optional<Range> histogram_range = Range{};  // none: from the least colour to the greatest
  bool extent = false;                             // find those two and the mean, as a histogram does too

  bool operator==(const Job&) const = default;
};

// How a job is made ready. Each option stands by itself.
struct LoadOptions {
  bool specialise = false;          // build kernels for this job alone: the same pixels sooner, after a longer build
  bool low_memory = true;           // on a CPU, work a huge picture in bands and give finished rows back
  bool spare_room = false;          // allocate with room to grow, since the next job may be a little larger
  bool rgba_result = false;         // four channels, as a texture or a video pipe needs
  bool ignore_stale_names = false;  // a custom filter may name what its file, being edited, no longer has
  bool in_process = false;          // a custom kernel runs here even on a CPU, where its crash is then ours

  bool operator==(const LoadOptions&) const = default;
};

// What custom kernels get as `time`, `index` and `mouse`.
struct FrameClock {
  double seconds = 0;
  std::uint32_t index = 0;  // `previous` moves on when this grows
  std::uint32_t take = 0;   // and starts again when this changes
  std::array<double, 2> mouse{-1, -1};

  bool operator==(const FrameClock&) const = default;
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

struct StageTime {
  int filter_index = -1;  // in the chain; -1 for a pass that belongs to no filter
  std::string filter;     // as after -f
  std::array<std::size_t, 2> work_group{};
  double device_ms = 0;  // from OpenCL events
  double kernel_ms = 0;  // of that, what a custom filter's own kernels took
  bool fused = false;    // it ran inside another filter's pass, and has no time of its own
};

struct ArgumentInfo {
  std::string kernel;
  std::string name;
  std::string type;
  std::string description;  // of what it gets, or of why it is not bound
  bool picture = false;     // an image, or a pointer to a picture or to weights
  bool bound = false;
  bool needs_key = false;

  bool operator==(const ArgumentInfo&) const = default;
};

// What the panel needs to know about a custom filter's kernels.
struct CustomInterface {
  std::vector<std::string> kernel_names;  // all in the file
  std::string chosen;                     // as after kernel=
  std::vector<ArgumentInfo> arguments;
  std::vector<Parameter> controls;  // for the arguments whose values are the user's to choose
  bool takes_sampler = false;
  bool takes_mouse = false;
  bool takes_weights = false;
  bool remembers = false;                       // takes its previous result
  bool animated = false;                        // that, time or index
  std::map<std::string, std::string> settings;  // the filter's own keys that hold, from the file's set-up too
  // Of the first kernel.
  int dimensions = 2;
  std::array<std::size_t, 2> range{};
  std::array<std::size_t, 2> group{};  // zeros where any will do
  bool requires_group = false;         // its source says which
  bool knows_size = true;              // so that it can check its bounds
  std::size_t local_bytes = 0;         // of a group
  std::size_t private_bytes = 0;
  double bytes_moved = 0;  // by a run, if it reads and writes each pixel once

  bool operator==(const CustomInterface&) const = default;
};

// What is wrong with a user's kernel, and is mended with the window open.
struct KernelProblem : Error {
  using Error::Error;
};

// Neither convention nor the filter's keys settle some of its arguments.
struct UnboundKernel : KernelProblem {
  using KernelProblem::KernelProblem;
  int filter_index = -1;
  std::shared_ptr<const CustomInterface> interface;
};

// Counts of R, G and B over a range; what lies outside it falls in the end bins.
using Histogram = std::array<std::array<std::uint32_t, 256>, 3>;

// Of a result's finite, visible colours, as stored. Full scale is 1.
struct Survey {
  Range extent;
  double mean = 0;
  Range counted;  // by the histogram, if the job has one
  Histogram histogram{};
};

}  // namespace clview
