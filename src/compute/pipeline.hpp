#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "compute/device/session.hpp"
#include "compute/method.hpp"
#include "core/filters/chain.hpp"
#include "core/image/image.hpp"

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

// How many runs a load is for. Specialised kernels give the same pixels sooner, but take time to build.
enum class Runs { few, many };

// What custom kernels get as `time` and `index`.
struct FrameClock {
  double seconds = 0;
  std::uint32_t index = 0;
};

struct StageTime {
  int filter_index = -1;  // in the chain; -1 for a change of depth or encoding that belongs to no filter
  std::string filter;     // as after -f
  std::array<std::size_t, 2> work_group{};
  double device_ms = 0;  // from OpenCL events
};

// What the panel needs to know about a custom filter's kernel.
struct CustomInterface {
  std::vector<std::string> kernel_names;  // all in the file
  std::vector<Parameter> scalars;         // the arguments that become sliders
  bool takes_sampler = false;
  bool takes_weights = false;
  bool animated = false;  // takes time or index
};

// Counts of R, G and B over [0, 1], as stored; floats outside it fall in the end bins.
using Histogram = std::array<std::array<std::uint32_t, 256>, 3>;

// Runs a chain over an image on a device. The result is RGBA with straight alpha, at output().depth().
class Pipeline {
 public:
  explicit Pipeline(Session& session);
  ~Pipeline();
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  // Plans the job and waits for its kernels. If it throws, the job loaded before stays loaded.
  void load(const Job& job, Runs runs = Runs::few);

  // As load, but never waits for a compiler: returns false while a needed kernel is built in the background.
  // Cheap enough for every frame, which is also how specialised kernels take over once they are built.
  bool try_load(const Job& job);

  // Starts background builds of every general kernel that the job's method can need. With a custom kernel in the
  // chain, it also keeps a compiler ready for the next edit.
  void warm_up(const Job& job);

  // These describe the loaded job.
  [[nodiscard]] const Job& job() const;
  [[nodiscard]] const ImageInfo& output() const;
  [[nodiscard]] Method method() const;  // never automatic
  [[nodiscard]] const CustomInterface* custom_interface(int filter_index) const;

  // Enqueues the chain, and does not wait. The result stays on the device for read or map.
  void enqueue(FrameClock clock = {});

  // The last kernel writes into target, a readable image of output()'s size and depth that the caller has acquired.
  // `strips` works on buffers, so there a device copy follows it.
  void enqueue(const cl::Image& target, FrameClock clock = {});

  // Runs the chain and waits. result has output()'s size and depth; a CPU device writes straight into it.
  void run_into(Image& result, FrameClock clock = {});
  Image run(FrameClock clock = {});

  // After enqueue without a target: waits, then copies the result to memory such as a pinned or mapped buffer.
  void read(std::span<std::byte> destination);

  // After enqueue without a target: waits, and shows the result, with no gaps between rows, until the next call
  // on this pipeline. Where the device works in host memory nothing is copied; elsewhere the memory is pinned.
  std::span<const std::byte> map();

  // Both wait for the last run.
  std::vector<StageTime> stage_times();
  Histogram histogram();

  // The time of one plain device copy of the loaded image, as a yardstick.
  double time_copy_ms();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clview
