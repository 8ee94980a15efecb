#pragma once

#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "compute/device/memory.hpp"
#include "compute/programs/program.hpp"
#include "compute/run/bands.hpp"
#include "compute/run/pacer.hpp"

namespace clview {

struct SamplerKind {
  bool normalised = true;
  Border border = Border::clamp;
  bool blends = false;

  auto operator<=>(const SamplerKind&) const = default;  // NOLINT(modernize-use-nullptr): it takes <=> 0 for a pointer
};

cl::Sampler make_sampler(const Session& session, SamplerKind kind);

struct KernelChild;

// What one run of a step works on.
struct StepContext {
  const Session& session;
  std::vector<const DeviceSurface*> inputs;
  const DeviceSurface& target;
  const cl::Buffer& scratch;
  Rows rows;  // of the target; all of them, unless the plan runs in bands
  FrameClock clock;
  KernelChild* child = nullptr;
};

// A pass with its compiled kernel. This is all that an Execution knows of the kinds of pass, so a kind that runs
// somewhere else, such as in another process, is one more class.
class Step {
 public:
  Step() = default;
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;
  virtual ~Step() = default;

  // Returns once its last launch is enqueued.
  virtual void run(const StepContext& context, Pacer& pacer) = 0;
  // From the step that did the same filter's work in the plan before.
  virtual void take_over(const Step& /*earlier*/) {}

  void forget_last_run();
  // Waits for it, and tells the pacer.
  double last_run_ms(Pacer& pacer) const;

  // What it asks of the Execution.
  std::vector<RawBytes> tables;
  std::optional<SamplerKind> sampler_kind;
  std::size_t scratch_bytes = 0;
  std::optional<ProgramSource> awaited;  // a specialised program that would take over

  // What the Execution gives it.
  int filter_index = -1;
  std::vector<cl::Buffer> table_buffers;
  cl::Sampler sampler;

  // What it has to tell.
  Extent group{};  // zeros where the driver chooses
  std::optional<CustomInterface> interface;
  bool has_run = false;
  std::vector<cl::Event> events;  // of the last run
  double ms_elsewhere = 0;        // likewise, of kernels that left no event here

 protected:
  // The launcher adds to `events`.
  void pace(Pacer& pacer, Workload workload, const Pacer::Launcher& launch);

 private:
  Workload last_workload_;
};

double elapsed_ms(const cl::Event& event);

// Where steps get their programs.
struct StepSource {
  Session& session;
  const Plan& plan;
  const LoadOptions& options;
  bool waits = true;  // for a compiler; if not, a step whose program is being built is null
  std::stop_token stop;

  [[nodiscard]] std::shared_ptr<const Program> program(const ProgramSource& source) const;
};

std::unique_ptr<Step> make_step(const StepSource& source, const Pass& pass, const Copy& copy);
std::unique_ptr<Step> make_step(const StepSource& source, const Pass& pass, const BuiltIn& built_in);
std::unique_ptr<Step> make_step(const StepSource& source, const Pass& pass, const Upload& upload);
std::unique_ptr<Step> make_step(const StepSource& source, const Pass& pass, const CustomPass& custom);

// The general program of a pass, which serves any weights, angle and size.
ProgramSource general_program(const Plan& plan, const Pass& pass, const BuiltIn& built_in);
// For a routine that has a specialised launch. Sizes of pictures, angles and weights stay free in it too.
ProgramSource specialised_program(const Plan& plan, const Pass& pass, const BuiltIn& built_in,
                                  const DeviceLimits& limits);

// The fewest work items that keep the device busy through a launch.
std::size_t busy_items(const DeviceTraits& device);

}  // namespace clview
