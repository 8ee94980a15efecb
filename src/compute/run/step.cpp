#include "compute/run/step.hpp"

#include "compute/programs/program_cache.hpp"
#include "compute/tuning.hpp"

namespace clview {
namespace {

class CopyStep final : public Step {
  [[nodiscard]] Workload workload(const StepContext& /*context*/) const override { return {}; }

  int launch(const StepContext& context, int /*first*/, int end) override {
    events.push_back(enqueue_copy(context.session, *context.inputs.front(), context.target));
    return end;
  }
};

}  // namespace

std::shared_ptr<const Program> StepSource::program(const ProgramSource& source) const {
  return waits ? session.programs().get(source, stop) : session.programs().request(source);
}

std::unique_ptr<Step> make_step(const StepSource& /*source*/, const Pass& /*pass*/, const Copy& /*copy*/) {
  return std::make_unique<CopyStep>();
}

std::size_t busy_items(const DeviceTraits& device) {
  return device.compute_units *
         (device.kind == DeviceKind::cpu ? tuning::busy_items_per_cpu_unit : tuning::busy_items_per_gpu_unit);
}

}  // namespace clview
