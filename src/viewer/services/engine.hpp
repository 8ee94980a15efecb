#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compute/pipeline.hpp"
#include "interop/bridge.hpp"
#include "viewer/services/messages.hpp"

namespace clview::viewer {

// Keeps a texture up to date with the job that the user wants, without ever waiting for a compiler.
// While that job is being built, or is broken, the nearest one that works runs in its place.
class Engine {
 public:
  struct Result {
    Delivery delivery;
    ImageInfo info;
    std::shared_ptr<const Image> input;
    Histogram histogram{};
  };

  // Waits for the first job's kernels and runs it. Throws if that fails.
  Engine(std::string_view device, Route route, const Job& first);

  // Returns whether the chain ran. It does if its result would differ, or if `always`.
  bool update(const Job& wanted, FrameClock clock, bool always, Messages& messages);

  // Whether an update would now find a build finished, well or badly.
  bool build_finished(const Job& wanted);

  // Starts building, in the background, the kernels that later edits may need.
  void warm_up(const Job& /*job*/) { pipeline_.prefetch(); }

  // If it throws, the route in use stays.
  void select(Route route);

  [[nodiscard]] const Result& result() const { return result_; }
  [[nodiscard]] const Job& running_job() const { return pipeline_.job(); }
  [[nodiscard]] bool runs_wanted_job() const { return runs_wanted_job_; }
  [[nodiscard]] bool compiling() const { return compiling_; }
  [[nodiscard]] bool animated() const { return animated_; }
  [[nodiscard]] Method method() const { return pipeline_.method(); }
  [[nodiscard]] const Bridge& bridge() const { return bridge_; }
  [[nodiscard]] const Device& device() const { return device_; }

  // As of the last time that this custom filter's kernel was loaded. Null if it never was.
  [[nodiscard]] const CustomInterface* interface_of(const Filter& filter) const;

 private:
  void load_stand_in(Job job);
  void note_custom_kernels();
  void run(FrameClock clock);

  Bridge bridge_;
  Device device_;
  Pipeline pipeline_;
  Job last_run_;
  Result result_;
  std::map<std::string, CustomInterface> interfaces_;
  bool runs_wanted_job_ = true;
  bool compiling_ = false;
  bool animated_ = false;
};

}  // namespace clview::viewer
