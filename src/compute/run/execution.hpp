#pragma once

#include <map>
#include <optional>
#include <vector>

#include "compute/run/bands.hpp"
#include "compute/run/step.hpp"

namespace clview {

// A plan with its kernels and its device memory. Each takes over what it can from the one before, so a frame that
// changes only an angle or a weight allocates nothing.
class Execution {
 public:
  // Nothing while a kernel is still being built. If it throws or gives nothing, `previous` can still run.
  static std::optional<Execution> prepare(Session& session, const Job& job, Patience patience,
                                          const Execution* previous);

  void enqueue(const Session& session, const DeviceSurface& result, FrameClock clock);

  // Its own place for the result, made when it is first asked for.
  const DeviceSurface& own_result(const Session& session);

  // False once a specialised kernel that it awaits has been built.
  bool is_settled(Session& session) const;

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Storage& result_shape() const { return plan_.surfaces[plan_.result()]; }
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] const DeviceSurface& source() const { return surfaces_.front(); }

 private:
  bool make_steps(Session& session, Patience patience);
  void assign_surfaces(const Session& session, const Execution& previous);
  void assign_step_resources(const Session& session, const Execution& previous);
  void fill(const Session& session, const Execution& previous) const;

  Job job_;
  std::shared_ptr<const Image> pixels_;  // its image, as RGBA
  Plan plan_;
  std::vector<Step> steps_;
  std::vector<DeviceSurface> surfaces_;  // as in the plan; the result's may be empty
  std::vector<Band> bands_;              // if any, no two surfaces share memory
  Room room_ = Room::exact;
  cl::Buffer scratch_;
  DeviceSurface no_target_;  // for the histogram, whose arguments must all be set
  std::map<SamplerKind, cl::Sampler> samplers_;
};

}  // namespace clview
