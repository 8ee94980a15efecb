#pragma once

#include <memory>
#include <span>
#include <vector>

#include "compute/device/session.hpp"
#include "compute/job.hpp"

namespace clview {

// Runs a chain over an image on a device. The result has straight alpha, and the format that output() gives.
class Pipeline {
 public:
  explicit Pipeline(Session& session);
  ~Pipeline();
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  // Plans the job and waits for its kernels. If it throws, the job loaded before stays loaded.
  void load(const Job& job, const LoadOptions& options = {}, const std::stop_token& stop = {});

  // As load, but never waits for a compiler: returns false while a needed kernel is built in the background.
  // Cheap enough for every frame, which is also how specialised kernels take over once they are built.
  bool try_load(const Job& job, const LoadOptions& options = {});

  // Starts background builds of the general kernels that other filters would need on the loaded job's picture.
  // With a custom kernel in the chain, it also keeps a compiler ready for the next edit.
  void prefetch();

  // These describe the loaded job.
  [[nodiscard]] bool loaded() const;
  [[nodiscard]] const Job& job() const;
  [[nodiscard]] const ImageInfo& output() const;
  [[nodiscard]] bool output_size_varies() const;  // with an angle
  [[nodiscard]] Method method() const;            // never automatic
  [[nodiscard]] const CustomInterface* custom_interface(int filter_index) const;

  // Enqueues the chain. It waits only within a long run, and throws Abandoned if that is stopped.
  // The result stays on the device for read or map.
  void enqueue(const RunControl& control = {});

  // The result goes to the top left of target, a readable RGBA image of output()'s depth that the caller has acquired.
  // The last kernel writes there itself if it can; otherwise a device copy follows it.
  void enqueue(const cl::Image& target, const RunControl& control = {});

  // Runs the chain and waits. result has output()'s size and format; a CPU device writes straight into it.
  void run_into(Image& result, const RunControl& control = {});
  Image run(const RunControl& control = {});

  // After enqueue without a target: waits, and shows the result, with no gaps between rows, until the next call
  // on this pipeline. Where the device works in host memory nothing is copied; elsewhere the memory is pinned.
  std::span<const std::byte> map();

  // Both wait for the last run.
  std::vector<StageTime> stage_times();
  std::optional<Survey> survey();  // if the job asks for one

  // Whether the last run's times include launches that only measured its speed. The next run's will not.
  [[nodiscard]] bool probed() const;

  // The time of one plain device copy of the loaded image, as a yardstick.
  double time_copy_ms();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clview
