#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "compute/run/step.hpp"

namespace clview {

// A plan with its kernels and its device memory. Each takes over what it can from the one before, so a frame that
// changes only an angle or a weight allocates nothing.
class Execution {
 public:
  // Nothing if it does not wait and a kernel is still being built. Then, or if it throws, `previous` can still run.
  static std::optional<Execution> prepare(Session& session, const Job& job, const LoadOptions& options, bool waits,
                                          const std::stop_token& stop, const Execution* previous);

  // Returns once the last launch is enqueued.
  void enqueue(const Session& session, const DeviceSurface& result, Pacer& pacer, KernelChild& child, FrameClock clock);

  // Its own place for the result, made when it is first asked for.
  const DeviceSurface& own_result(const Session& session);

  // False once a specialised kernel that it awaits has been built.
  bool is_settled(Session& session) const;

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const LoadOptions& options() const { return options_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Storage& result_shape() const { return plan_.storage(plan_.result); }
  [[nodiscard]] const Step& step(std::size_t pass) const { return *steps_[pass]; }
  [[nodiscard]] const DeviceSurface& surface(int index) const { return surfaces_[index]; }

 private:
  bool make_steps(const StepSource& source);
  void assign_source(const Session& session, const Execution& previous);
  void assign_surfaces(const Session& session, const Execution& previous);
  void assign_step_resources(const Session& session, const Execution& previous);
  void fill(const Session& session, const Execution& previous) const;
  [[nodiscard]] std::shared_ptr<const Image> source_pixels() const;

  Job job_;
  LoadOptions options_;
  Plan plan_;
  std::vector<std::unique_ptr<Step>> steps_;  // one for each pass
  std::vector<DeviceSurface> surfaces_;       // as in the plan; the result's may be empty
  std::vector<Band> bands_;                   // if any, no two surfaces share memory
  Size result_room_;                          // of the last own result
  cl::Buffer scratch_;
  std::map<SamplerKind, cl::Sampler> samplers_;
};

}  // namespace clview
