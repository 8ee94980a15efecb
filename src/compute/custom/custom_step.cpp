// Runs a custom filter's kernels in this process.
#include <algorithm>

#include "compute/custom/kernel_child.hpp"
#include "compute/custom/launch.hpp"
#include "compute/custom/staging.hpp"
#include "compute/run/step.hpp"

namespace clview {
namespace {

// A filter's result for one frame, and the one that it was made from, so that the frame can be run again.
struct History {
  std::size_t identity = 0;  // of the source and the picture's shape
  std::optional<FrameClock> clock;
  cl::Memory before;
  cl::Memory after;
  bool has_before = false;
  bool has_after = false;
};

struct CustomPrograms {
  std::shared_ptr<const Program> user;
  std::shared_ptr<const Program> staging;  // null if nothing is moved
  bool plain_images = false;
  bool plain_staging = false;
};

class CustomStep final : public Step {
 public:
  CustomStep(const Session& session, const CustomPass& pass, CustomBinding binding, const CustomPrograms& programs)
      : pass_(pass),
        binding_(std::move(binding)),
        program_(programs.user),
        plain_images_(programs.plain_images),
        staging_(session, programs.staging, pass.custom.border, programs.plain_staging),
        sees_whole_range_(sees_whole_range(pass.custom)) {
    for (const BoundKernel& bound : binding_.kernels) kernels_.emplace_back(program_->handle, bound.name.c_str());
    const Size size = pass.input.size;
    history_->identity =
        std::hash<std::string>()(fmt::format("{}x{} {} {} {}", size.width, size.height, name(pass.input.depth()),
                                             binding_.interface.chosen, pass.custom.source.text));
  }

 private:
  struct Picture {
    cl::Memory memory;
    Size size;
  };

  void take_over(const Step& earlier) override {
    const auto* old = dynamic_cast<const CustomStep*>(&earlier);
    if (old == nullptr) return;
    staging_.take_over(old->staging_);
    if (old->history_->identity == history_->identity) history_ = old->history_;
  }

  void run(const StepContext& context, Pacer& pacer) override {
    try {
      run_rounds(context, pacer);
    } catch (const cl::Error& error) {
      if (error.err() == CL_INVALID_WORK_GROUP_SIZE)
        throw KernelProblem("the device cannot run kernel {} in so large a group", binding_.interface.chosen);
      throw KernelProblem("kernel {} failed on the device: {}. `clview verify --memory` finds a bad access",
                          binding_.interface.chosen, describe(error));
    }
  }

  void run_rounds(const StepContext& context, Pacer& pacer) {
    const Picture input{context.inputs.front()->memory, pass_.input.size};
    const Picture target{context.target.memory, context.target.shape.size};
    const bool remembers = binding_.interface.remembers;
    if (remembers) advance_history(context);
    Picture latest = input;
    int passes = 0;
    for (int round = 1; round <= binding_.repeat; ++round) {
      const Picture round_input = latest;
      // Each repeat is one more frame to a kernel that reads its previous result.
      const Picture previous = round > 1              ? latest
                               : history_->has_before ? Picture{history_->before, input.size}
                                                      : input;
      for (std::size_t k = 0; k < kernels_.size(); ++k, ++passes) {
        const bool ends_round = k + 1 == kernels_.size();
        Picture result = remembers ? Picture{history_->after, target.size} : target;
        if (!ends_round) result.memory = staging_.image(fmt::format("between {}", passes % 2), input.size, Depth::f32);
        if (ends_round && round < binding_.repeat)
          result.memory = staging_.image(fmt::format("round {}", round % 2), input.size, carried_depth());
        result.size = binding_.kernels[k].output;
        run_kernel(k, {context, pacer, latest, previous, result, round_input, ends_round && binding_.keeps_alpha});
        latest = result;
      }
    }
    if (remembers) {
      history_->has_after = true;
      staging_.pack(latest.memory, target.memory, {}, target.size, 0);
    }
    staging_.free_spare();
  }

  // Sixteen bits clamp an integer picture as saving it would, and keep enough for a slow change to add up.
  [[nodiscard]] Depth carried_depth() const { return pass_.input.depth() == Depth::f32 ? Depth::f32 : Depth::u16; }

  void advance_history(const StepContext& context) {
    History& history = *history_;
    for (cl::Memory* memory : {&history.before, &history.after}) {
      if ((*memory)() == nullptr) *memory = allocate(context.session, {pass_.input.size, rgba(carried_depth())}).memory;
    }
    const std::optional<FrameClock> last = std::exchange(history.clock, context.clock);
    if (!last || last->take != context.clock.take || context.clock.index < last->index) {
      history.has_before = false;
    } else if (context.clock.index > last->index && history.has_after) {
      std::swap(history.before, history.after);
      history.has_before = true;
    }
    history.has_after = false;
  }

  struct KernelRun {
    const StepContext& context;
    Pacer& pacer;
    Picture input;
    Picture previous;
    Picture result;
    Picture filter_input;
    bool keeps_alpha = false;
  };

  void run_kernel(std::size_t k, const KernelRun& run) {
    const BoundKernel& bound = binding_.kernels[k];
    const Layout& layout = std::ranges::find_if(bound.arguments, &BoundArgument::is_written)->layout;
    const bool direct = layout.is_native() && !run.keeps_alpha;
    std::vector<cl::Memory> outputs;
    for (int plane = 0; plane < bound.runs; ++plane) {
      outputs.push_back(direct ? run.result.memory
                               : staging_.memory_for(fmt::format("{} output {}", k, plane), layout, bound.output));
      staging_.clear(outputs.back(), layout, bound.output);
      for (cl_uint i = 0; i < bound.arguments.size(); ++i)
        set_argument(k, i, run, bound.runs == 1 ? -1 : plane, outputs.back());
      pace(run.pacer, workload_of(bound, program_.get(), run.context.session.device()), [&](int first, int end) {
        launch_units(run.context.session, kernels_[k], bound, sees_whole_range_, first, end, events);
        return end;
      });
    }
    if (direct) return;
    staging_.unpack(outputs, layout, bound.output, (run.keeps_alpha ? run.filter_input : run.input).memory,
                    run.keeps_alpha, run.result.memory);
  }

  void set_argument(std::size_t k, cl_uint i, const KernelRun& run, int plane, const cl::Memory& output) {
    const BoundArgument& argument = binding_.kernels[k].arguments[i];
    const FrameClock& clock = run.context.clock;
    const ValueType type = argument.type.value_or(ValueType{});
    const std::string name = fmt::format("{} argument {}", k, i);
    cl::Kernel& kernel = kernels_[k];
    const auto set_value = [&](const std::vector<double>& lanes) {
      const RawBytes bytes = encode(lanes, type);
      kernel.setArg(i, bytes.size(), bytes.data());
    };
    const auto set = [&](const cl::Memory& memory) {
      set_memory(run.context.session, kernel, i, memory, plain_images_);
    };
    const auto set_picture = [&](const Picture& picture) {
      if (argument.layout.is_native()) return set(picture.memory);
      const cl::Memory staged =
          argument.role == Role::in_place ? output : staging_.memory_for(name, argument.layout, picture.size);
      staging_.pack(picture.memory, staged, argument.layout, picture.size, plane);
      set(staged);
    };
    switch (argument.role) {
      case Role::input:
      case Role::in_place:
        return set_picture(run.input);
      case Role::previous:
        return set_picture(run.previous);
      case Role::other_picture:
        return set_picture(
            {run.context.inputs[argument.picture]->memory, run.context.inputs[argument.picture]->shape.size});
      case Role::output:
        return set(output);
      case Role::weights:
        kernel.setArg(i, staging_.table(name, encode(pass_.custom.weights.value_or(Weights{}).values, type)));
        return;
      case Role::numbers:
        kernel.setArg(i, staging_.table(name, encode(argument.values, type)));
        return;
      case Role::sampler:
        return set_sampler(run.context.session, kernel, i, argument.normalised);
      case Role::local:
        kernel.setArg(i, cl::Local(static_cast<std::size_t>(argument.values.front())));
        return;
      case Role::time:
        return set_value({clock.seconds});
      case Role::index:
        return set_value({1.0 * clock.index});
      case Role::mouse:
        return set_value({clock.mouse[0], clock.mouse[1]});
      case Role::value:
      case Role::unbound:
        return set_value(argument.values);
    }
  }

  void set_sampler(const Session& session, cl::Kernel& kernel, cl_uint index, bool normalised) {
    // In pixel coordinates, custom/sampler.h makes the other borders.
    const Border border = pass_.custom.border;
    if (normalised && border == Border::reflect101)
      throw KernelProblem("OpenCL has no normalized sampler with border=reflect101; mirror is the nearest");
    const SamplerKind kind{normalised, normalised || border == Border::transparent ? border : Border::clamp,
                           pass_.custom.interpolation == Interpolation::linear};
    if (!samplers_.contains(normalised)) samplers_[normalised] = make_sampler(session, kind);
    plain_images_ ? kernel.setArg(index, sampler_bits(kind)) : kernel.setArg(index, samplers_.at(normalised));
  }

  CustomPass pass_;
  CustomBinding binding_;
  std::shared_ptr<const Program> program_;
  bool plain_images_;
  std::vector<cl::Kernel> kernels_;  // its own, since a kernel's local memory is counted with its arguments
  Staging staging_;
  std::map<bool, cl::Sampler> samplers_;
  bool sees_whole_range_;
  std::shared_ptr<History> history_ = std::make_shared<History>();
};

KernelLimits limits_of(const Program& program, const std::string& name, const Device& device) {
  const auto position =
      std::ranges::find(program.signatures, name, &KernelSignature::name) - program.signatures.begin();
  const cl::Kernel& kernel = program.kernels.at(position);
  const auto required = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device.handle);
  if (required[2] > 1) throw Error("kernel {} requires groups of three dimensions, and a picture has two", name);
  return {{required[0], required[1]},
          kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle),
          kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device.handle),
          kernel.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(device.handle)};
}

bool needs_staging(const CustomBinding& binding) {
  const auto staged = [](const BoundKernel& kernel) {
    return std::ranges::any_of(kernel.arguments, [](const BoundArgument& a) { return !a.layout.is_native(); });
  };
  return binding.keeps_alpha || binding.interface.remembers || std::ranges::any_of(binding.kernels, staged);
}

// The depth of every image that the kernels get, if they have only one.
std::optional<Depth> common_depth(const Plan& plan, const Pass& pass, const CustomBinding& binding) {
  const Depth depth = plan.storage(pass.target).format.depth;
  const bool alike =
      std::ranges::all_of(pass.inputs, [&](int input) { return plan.storage(input).format.depth == depth; });
  return alike && !needs_staging(binding) && binding.kernels.size() == 1 && binding.repeat == 1 ? std::optional(depth)
                                                                                                : std::nullopt;
}

// Nothing while one is being built.
std::optional<CustomPrograms> programs_for(const StepSource& source, const Pass& pass, const CustomKernel& custom,
                                           const CustomBinding& binding, std::shared_ptr<const Program> as_written) {
  CustomPrograms programs{std::move(as_written)};
  programs.plain_staging = source.plan.method == Method::strips && can_have_plain_images(source.session.device());
  if (needs_staging(binding)) programs.staging = source.program(Staging::program_source(programs.plain_staging));
  const auto takes_images = [](const BoundKernel& kernel) {
    return std::ranges::any_of(kernel.arguments, &BoundArgument::is_image);
  };
  if (programs.plain_staging && std::ranges::any_of(binding.kernels, takes_images)) {
    try {
      ProgramSource plain = with_plain_images(custom_program(custom, true), common_depth(source.plan, pass, binding));
      plain.quiet = true;
      programs.user = source.program(plain);
      programs.plain_images = true;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it uses what only the driver's images have
    }
  }
  return programs.user && (programs.staging || !needs_staging(binding)) ? std::optional(programs) : std::nullopt;
}

// Counts each pixel of each picture argument once.
double bytes_moved(const CustomBinding& binding, const BindingRequest& request) {
  double bytes = 0;
  for (const BoundKernel& kernel : binding.kernels) {
    for (const BoundArgument& argument : kernel.arguments) {
      const auto count = [&](Size size) {
        bytes += static_cast<double>(kernel.runs * staged_bytes(argument.layout, size, request.pass.input.depth()));
      };
      if (argument.is_read()) count(request.input_sizes[argument.picture]);
      if (argument.is_written()) count(kernel.output);
    }
  }
  return bytes * binding.repeat;
}

}  // namespace

std::unique_ptr<Step> make_step(const StepSource& source, const Pass& pass, const CustomPass& custom) {
  const Device& device = source.session.device();
  std::shared_ptr<const Program> program = source.program(custom_program(custom.custom));
  if (!program) return nullptr;
  BindingRequest request{.pass = custom,
                         .output = source.plan.storage(pass.target).size,
                         .signatures = program->signatures,
                         .limits_of = [&](const std::string& name) { return limits_of(*program, name, device); },
                         .device = device.limits,
                         .ignore_stale_names = source.options.ignore_stale_names};
  for (const int input : pass.inputs) request.input_sizes.push_back(source.plan.storage(input).size);
  CustomBinding binding;
  try {
    binding = bind_custom(request);
  } catch (UnboundKernel& unbound) {
    unbound.filter_index = pass.filter_index;
    throw;
  }
  const std::optional<CustomPrograms> programs = programs_for(source, pass, custom.custom, binding, program);
  if (!programs) return nullptr;
  CustomInterface interface = binding.interface;
  interface.bytes_moved = bytes_moved(binding, request);
  const Extent group = usual_group(binding.kernels.front(), device);
  std::unique_ptr<Step> step =
      runs_kernels_apart(device, source.options)
          ? make_child_step(custom, source, interface.chosen, {program, programs->user, programs->staging})
          : std::make_unique<CustomStep>(source.session, custom, std::move(binding), *programs);
  step->group = group;
  step->interface = std::move(interface);
  return step;
}

}  // namespace clview
