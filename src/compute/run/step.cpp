#include "compute/run/step.hpp"

#include "compute/programs/program_cache.hpp"
#include "compute/tuning.hpp"
#include "core/image/channels.hpp"
#include "core/image/color.hpp"

namespace clview {
namespace {

class CopyStep final : public Step {
  void run(const StepContext& context, Pacer& /*pacer*/) override {
    events.push_back(enqueue_copy(context.session, *context.inputs.front(), context.target));
  }
};

class UploadStep final : public Step {
 public:
  explicit UploadStep(Upload upload) : upload_(std::move(upload)) {}

 private:
  void take_over(const Step& earlier) override {
    const auto* old = dynamic_cast<const UploadStep*>(&earlier);
    if (old != nullptr && old->upload_.picture == upload_.picture && old->upload_.decodes == upload_.decodes)
      filled_ = old->filled_;
  }

  void run(const StepContext& context, Pacer& /*pacer*/) override {
    if (std::exchange(filled_, context.target.memory)() == context.target.memory()) return;
    const Image& picture = *upload_.picture;
    if (!upload_.decodes) return write_pixels(context.session, context.target, with_channels(picture, 4).bytes());
    Image light(picture.size(), rgba(Depth::f32));
    for (int y = 0; y < picture.height(); ++y) {
      for (int x = 0; x < picture.width(); ++x)
        light.set_pixel(x, y, along_curves(picture.pixel(x, y), picture.info, true));
    }
    write_pixels(context.session, context.target, light.bytes());
  }

  Upload upload_;
  cl::Memory filled_;
};

cl_addressing_mode addressing_mode(Border border) {
  switch (border) {
    case Border::mirror:
      return CL_ADDRESS_MIRRORED_REPEAT;
    case Border::wrap:
      return CL_ADDRESS_REPEAT;
    case Border::black:
    case Border::transparent:
      return CL_ADDRESS_CLAMP;
    case Border::clamp:
    case Border::crop:
    case Border::reflect101:
      break;
  }
  return CL_ADDRESS_CLAMP_TO_EDGE;
}

}  // namespace

double elapsed_ms(const cl::Event& event) {
  event.wait();
  const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  return static_cast<double>(std::max(event.getProfilingInfo<CL_PROFILING_COMMAND_END>(), start) - start) / 1e6;
}

cl::Sampler make_sampler(const Session& session, SamplerKind kind) {
  return {session.context(), kind.normalised, addressing_mode(kind.border),
          static_cast<cl_filter_mode>(kind.blends ? CL_FILTER_LINEAR : CL_FILTER_NEAREST)};
}

void Step::forget_last_run() {
  events.clear();
  ms_elsewhere = 0;
  has_run = false;
}

double Step::last_run_ms(Pacer& pacer) const {
  double ms = ms_elsewhere;
  for (const cl::Event& event : events) ms += elapsed_ms(event);
  if (events.size() == 1 && last_workload_.key != 0) pacer.learn(last_workload_, ms);
  return ms;
}

void Step::pace(Pacer& pacer, Workload workload, const Pacer::Launcher& launch) {
  workload.filter_index = filter_index;
  pacer.run(last_workload_ = workload, launch);
}

std::shared_ptr<const Program> StepSource::program(const ProgramSource& source) const {
  return waits ? session.programs().get(source, stop) : session.programs().request(source);
}

std::unique_ptr<Step> make_step(const StepSource& /*source*/, const Pass& /*pass*/, const Copy& /*copy*/) {
  return std::make_unique<CopyStep>();
}

std::unique_ptr<Step> make_step(const StepSource& /*source*/, const Pass& /*pass*/, const Upload& upload) {
  return std::make_unique<UploadStep>(upload);
}

std::size_t busy_items(const DeviceTraits& device) {
  return device.compute_units *
         (device.kind == DeviceKind::cpu ? tuning::busy_items_per_cpu_unit : tuning::busy_items_per_gpu_unit);
}

}  // namespace clview
