#include "compute/run/step.hpp"

#include <cmath>

#include "compute/plan/lowering.hpp"
#include "compute/programs/program_cache.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

std::shared_ptr<const Program> obtain(Session& session, const ProgramSource& source, Patience patience) {
  return patience == Patience::never_wait ? session.programs().need(source) : session.programs().get(source);
}

bool prepare_custom(Session& session, Step& step, const CustomKernel& custom, Patience patience) {
  const Size size{step.pass.arguments.target.width, step.pass.arguments.target.height};
  const StaleNames stale = patience == Patience::never_wait ? StaleNames::ignore : StaleNames::refuse;
  step.program = obtain(session, custom_program(custom), patience);
  if (!step.program) return false;
  const std::size_t chosen = step.custom.emplace(bind_custom(custom, step.program->signatures, size, stale)).kernel;
  if (custom.weights) step.pass.constants.assign(custom.weights->values.begin(), custom.weights->values.end());

  // Zeros, unless the kernel requires a size: then the driver chooses.
  const auto group =
      step.program->kernels[chosen].getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(session.device().handle);
  if (group[0] != 0 && (size.width % group[0] != 0 || size.height % group[1] != 0 || group[2] != 1)) {
    throw Error("the kernel's reqd_work_group_size({}, {}, {}) does not divide this {}x{} image; remove the attribute",
                group[0], group[1], group[2], size.width, size.height);
  }
  step.launch.group = {group[0], group[1]};
  return true;
}

bool prepare_built_in(Session& session, Step& step, Method method, Patience patience) {
  const Device& device = session.device();
  // A CPU gains little from specialised image kernels, and would take cores from the picture to compile them.
  const bool specialises = method == Method::tiled && step.pass.routine != Routine::histogram &&
                           patience != Patience::wait_for_general &&
                           (patience == Patience::wait_for_specialised || device.kind != DeviceKind::cpu);
  if (specialises) {
    step.launch = image_launch(step.pass, method, device, true);
    step.program = patience == Patience::never_wait ? session.programs().find(step.launch.program)
                                                    : session.programs().get(step.launch.program);
    if (!step.program) step.awaited = step.launch.program;
  }
  if (!step.program) {
    step.launch = general_launch(step.pass, method, device);
    step.program = obtain(session, step.launch.program, patience);
    if (!step.program) return false;
  }
  const auto kernel_limit = step.program->kernels.at(0).getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle);
  step.launch.group = fit_group(step.launch.group, device.limits, kernel_limit);
  return true;
}

void enqueue_custom(const Session& session, Step& step, const CustomBinding& binding, const StepMemory& memory,
                    FrameClock clock) {
  cl::Kernel kernel = step.program->kernels[binding.kernel];
  cl_uint i = 0;
  for (const auto& [role, value] : binding.arguments) {
    if (role == ArgumentRole::input) kernel.setArg(i, memory.source.memory);
    if (role == ArgumentRole::output) kernel.setArg(i, memory.target.memory);
    if (role == ArgumentRole::sampler) kernel.setArg(i, step.sampler);
    if (role == ArgumentRole::weights) kernel.setArg(i, step.constants);
    if (role == ArgumentRole::time) kernel.setArg(i, static_cast<cl_float>(clock.seconds));
    if (role == ArgumentRole::index) kernel.setArg(i, static_cast<cl_uint>(clock.index));
    if (role == ArgumentRole::integer) kernel.setArg(i, static_cast<cl_int>(value));
    if (role == ArgumentRole::number) kernel.setArg(i, static_cast<cl_float>(value));
    ++i;
  }
  const Size size = memory.target.shape.size;
  const auto [across, down] = step.launch.group;
  session.queue().enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(size.width, size.height),
                                       across == 0 ? cl::NullRange : cl::NDRange(across, down), nullptr,
                                       &step.events.emplace_back());
}

// The arguments are PASS_PARAMETERS, the constants, and any local memory.
void enqueue_built_in(const Session& session, Step& step, const StepMemory& memory) {
  const Launch& launch = step.launch;
  cl::Kernel kernel = step.program->kernels[0];
  cl_uint next = 0;
  const auto append = [&](const auto&... arguments) { (kernel.setArg(next++, arguments), ...); };
  append(memory.source.memory, memory.original.memory, memory.target.memory);
  if (memory.source.shape.memory == Memory::buffer) {
    append(memory.scratch);
  } else {
    append(step.sampler);
  }
  append(launch.arguments, step.constants);
  if (launch.local_bytes > 0) append(cl::Local(launch.local_bytes));

  const auto global = [&](int axis) {
    const std::size_t group = launch.group[axis];
    return group * (launch.counts_groups ? launch.items[axis] : (launch.items[axis] + group - 1) / group);
  };
  session.queue().enqueueNDRangeKernel(kernel, cl::NullRange, {global(0), global(1)},
                                       {launch.group[0], launch.group[1]}, nullptr, &step.events.emplace_back());
}

}  // namespace

std::optional<Step> make_step(Session& session, const Pass& pass, Method method, Patience patience) {
  Step step{.pass = pass};
  if (pass.routine == Routine::copy) return step;
  const bool ready = pass.custom ? prepare_custom(session, step, *pass.custom, patience)
                                 : prepare_built_in(session, step, method, patience);
  return ready ? std::optional(std::move(step)) : std::nullopt;
}

SamplerKind sampler_kind(const Pass& pass) {
  const auto filter = [](bool smooth) -> cl_filter_mode { return smooth ? CL_FILTER_LINEAR : CL_FILTER_NEAREST; };
  // In the order of the borders.
  constexpr std::array<cl_addressing_mode, 5> modes{CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_MIRRORED_REPEAT,
                                                    CL_ADDRESS_REPEAT, CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP};
  const bool blends = pass.arguments.sampling == kernel::SAMPLE_HARDWARE_LINEAR;
  if (!pass.custom) return {!blends, modes.at(pass.arguments.border), filter(blends)};
  const Border border = pass.custom->border == Border::transparent ? Border::transparent : Border::clamp;
  return {false, modes.at(border_code(border)), filter(pass.custom->interpolation == Interpolation::linear)};
}

void enqueue_step(const Session& session, Step& step, const StepMemory& memory, FrameClock clock) {
  if (step.pass.routine == Routine::copy) {
    step.events.push_back(enqueue_copy(session, memory.source, memory.target));
  } else if (step.custom) {
    enqueue_custom(session, step, *step.custom, memory, clock);
  } else {
    enqueue_built_in(session, step, memory);
  }
}

}  // namespace clview
