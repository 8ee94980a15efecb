// Builds and launches a built-in kernel as its descriptor says.
#include <algorithm>

#include "compute/programs/program_cache.hpp"
#include "compute/routines/shapes.hpp"
#include "compute/run/step.hpp"

namespace clview {
namespace {

bool has_steps(const kernel::Arguments& args) {
  return (args.source.steps | args.original.steps | args.target.steps) != 0;
}

// No sampler has reflect101, and in a larger image it would find the wrong edge.
bool needs_soft_border(const Plan& plan, const Pass& pass) {
  return std::get<BuiltIn>(pass.work).arguments.border == static_cast<int>(Border::reflect101) ||
         std::ranges::any_of(pass.inputs, [&](int input) { return plan.storage(input).elastic; });
}

// The switches of kernels/common/items.h.
std::string access_defines(const Plan& plan, const Pass& pass, std::string_view steps) {
  if (plan.method == Method::strips) return {};
  const bool buffers = plan.memory == Memory::buffer;
  return fmt::format("#define BUFFERS {:d}\n#define SOFT_BORDER {:d}\n#define STEPS_OF(surface) {}\n", buffers,
                     !buffers && needs_soft_border(plan, pass), steps);
}

// Storing an integer clamps it to full scale, which is all that an opaque pixel needs.
kernel::Arguments without_needless_clamp(kernel::Arguments args) {
  kernel::Epilogue& epilogue = args.epilogue;
  if (args.target.depth != kernel::DEPTH_F32 && args.target.steps == 0 && epilogue.filters_alpha == 0 &&
      epilogue.reads_original == 0)
    epilogue.clamps = 0;
  return args;
}

// Halves the group until the device and the kernel allow it.
Extent fit_group(Extent group, const DeviceLimits& limits, std::size_t kernel_limit) {
  for (int axis = 0; axis < 2; ++axis) group[axis] = std::min(group[axis], limits.work_item_sizes[axis]);
  const std::size_t most = std::max<std::size_t>(std::min(limits.work_group_size, kernel_limit), 1);
  while (group[0] * group[1] > most) group[group[1] > 1 ? 1 : 0] /= 2;
  return group;
}

class BuiltInStep : public Step {
 public:
  BuiltInStep(const Routine& routine, const Launch& launch, const kernel::Arguments& arguments,
              std::shared_ptr<const Program> program, const Device& device)
      : launch_(launch), arguments_(arguments), work_per_pixel_(routine.work_per_pixel), program_(std::move(program)) {
    arguments_.tile_width = launch.tile.width;
    arguments_.tile_height = launch.tile.height;
    arguments_.scratch_floats = launch.scratch_floats;
    tables = routine.tables;
    takes_extent_ = routine.takes_extent;
    scratch_bytes = shared_bytes_ = routine.shared_bytes;
    group = fit_group(launch.group, device.limits,
                      program_->kernels.at(0).getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle));
  }

  void run(const StepContext& context, Pacer& pacer) final {
    pace(pacer, workload(context), [&](int first, int end) { return launch(context, first, end); });
  }

 protected:
  [[nodiscard]] virtual Workload workload(const StepContext& context) const = 0;
  // Enqueues some of the workload's units, adds to `events`, and returns where it stopped.
  virtual int launch(const StepContext& context, int first, int end) = 0;

  // Units of equal work, of which `busy` fill the device. So much work as is surely quick also goes in one launch.
  [[nodiscard]] Workload divide(const StepContext& context, int units, std::size_t busy, double safe_work) const {
    const double work = work_per_pixel_ * arguments_.target.width * (context.rows.end - context.rows.first) / units;
    const double safe_batches = safe_work * context.session.device().compute_units / (work * static_cast<double>(busy));
    const double fewest = std::max(std::floor(safe_batches), 1.0) * static_cast<double>(busy);
    const kernel::Surface& source = arguments_.source;
    return {
        .key = std::hash<const void*>()(program_.get()) ^ (source.steps << 5U | source.channels << 2U | source.depth),
        .units = units,
        .work_per_unit = work,
        .fewest_units = static_cast<int>(std::min<double>(fewest, units))};
  }

  // The arguments are PASS_PARAMETERS, its own, its tables, any extent, any shared memory, and any local memory.
  void enqueue(const StepContext& context, Extent groups) {
    cl::Kernel kernel = program_->kernels[0];
    cl_uint next = 0;
    const auto append = [&](const auto&... values) { (kernel.setArg(next++, values), ...); };
    append(context.inputs.front()->memory, context.inputs[arguments_.epilogue.reads_original]->memory,
           context.target.memory);
    sampler_kind ? append(sampler) : append(context.scratch);
    append(arguments_);
    if (!launch_.own.empty()) kernel.setArg(next++, launch_.own.size(), launch_.own.data());
    for (const cl::Buffer& table : table_buffers) append(table);
    if (takes_extent_) append(context.inputs.size() > 1 ? context.inputs.back()->memory : cl::Memory());
    if (shared_bytes_ > 0) append(context.scratch);
    if (launch_.local_bytes > 0) append(cl::Local(launch_.local_bytes));
    context.session.queue().enqueueNDRangeKernel(kernel, cl::NullRange, {groups[0] * group[0], groups[1] * group[1]},
                                                 {group[0], group[1]}, nullptr, &events.emplace_back());
  }

  Launch launch_;
  kernel::Arguments arguments_;

 private:
  double work_per_pixel_;
  bool takes_extent_ = false;
  std::size_t shared_bytes_ = 0;
  std::shared_ptr<const Program> program_;
};

// Direct and tiled. Its units are work groups, row by row.
class GroupsStep final : public BuiltInStep {
 public:
  using BuiltInStep::BuiltInStep;

 private:
  [[nodiscard]] int groups_along(int axis) const {
    return divide_up(static_cast<int>(launch_.items[axis]), launch_.counts_groups ? 1 : static_cast<int>(group[axis]));
  }

  [[nodiscard]] Workload workload(const StepContext& context) const override {
    const Device& device = context.session.device();
    const std::size_t busy = std::max<std::size_t>(busy_items(device) / (group[0] * group[1]), device.compute_units);
    return divide(context, groups_along(0) * groups_along(1), busy,
                  device.kind == DeviceKind::cpu ? tuning::safe_work_on_cpu_images : tuning::safe_work_on_a_gpu);
  }

  // A launch is a rectangle: whole rows of groups, or a part of one.
  int launch(const StepContext& context, int first, int end) override {
    const int across = groups_along(0);
    arguments_.first_group_x = first % across;
    arguments_.first_group_y = first / across;
    const int columns = std::min(end - first, across - first % across);
    const int rows = columns == across ? (end - first) / across : 1;
    enqueue(context, extent(columns, rows));
    return first + columns * rows;
  }
};

// Strips. Its units are tiles, which its workers take in turn.
class WorkersStep final : public BuiltInStep {
 public:
  WorkersStep(const Routine& routine, const kernel::Arguments& arguments, std::shared_ptr<const Program> program,
              const Device& device)
      : BuiltInStep(routine, routine.general, arguments, std::move(program), device) {
    // See strips/workers.h.
    const std::size_t worker_bytes = sizeof(float) * (4 * lanes + launch_.scratch_floats);
    const std::size_t affordable = std::min(tuning::most_scratch_bytes, device.limits.allocation / 2) / worker_bytes;
    workers_ = std::clamp<std::size_t>(affordable, 1,
                                       std::min<std::size_t>(launch_.items[0], tiles_in(arguments.target.height)));
    scratch_bytes = sizeof(float) * lanes + workers_ * worker_bytes;
  }

 private:
  [[nodiscard]] int tiles_in(int rows) const {
    return divide_up(arguments_.target.width, launch_.tile.width) * divide_up(rows, launch_.tile.height);
  }

  [[nodiscard]] Workload workload(const StepContext& context) const override {
    const bool cpu = context.session.device().kind == DeviceKind::cpu;
    return divide(context, tiles_in(context.rows.end - context.rows.first), workers_,
                  cpu ? tuning::safe_work_in_strips : tuning::safe_work_on_a_gpu);
  }

  int launch(const StepContext& context, int first, int end) override {
    arguments_.first_row = context.rows.first;
    arguments_.end_row = context.rows.end;
    arguments_.first_tile = first;
    arguments_.end_tile = end;
    enqueue(context, {std::min<std::size_t>(workers_, end - first), 1});
    return end;
  }

  std::size_t workers_ = 1;
};

}  // namespace

ProgramSource general_program(const Plan& plan, const Pass& pass, const BuiltIn& built_in) {
  return {built_in.routine.general.defines +
              access_defines(plan, pass, has_steps(built_in.arguments) ? "args.surface.steps" : "0"),
          std::string(built_in.routine.file), true};
}

ProgramSource specialised_program(const Plan& plan, const Pass& pass, const BuiltIn& built_in,
                                  const DeviceLimits& limits) {
  const Routine& routine = built_in.routine;
  kernel::Arguments args = without_needless_clamp(built_in.arguments);
  const bool buffers = plan.memory == Memory::buffer;
  // A sampler tells clamp, mirror and wrap apart by itself.
  const bool repeats = args.border == static_cast<int>(Border::mirror) || args.border == static_cast<int>(Border::wrap);
  if (repeats && !buffers && !needs_soft_border(plan, pass)) args.border = static_cast<int>(Border::clamp);
  std::string known = routine.specialised->known + CLVIEW_KNOWN(args.border) + CLVIEW_KNOWN(args.colours) +
                      CLVIEW_KNOWN(args.epilogue.filters_alpha) + CLVIEW_KNOWN(args.epilogue.reads_original) +
                      CLVIEW_KNOWN(args.epilogue.clamps) + CLVIEW_KNOWN(args.epilogue.bounds_colour) +
                      CLVIEW_KNOWN(args.epilogue.ties_are_common) + CLVIEW_KNOWN(args.epilogue.layer);
  if (args.epilogue.ties_are_common != 0) known += CLVIEW_KNOWN(args.target.depth);
  if (args.epilogue.original_gain == 0) known += CLVIEW_KNOWN(args.epilogue.original_gain);
  if (args.epilogue.bias == 0) known += CLVIEW_KNOWN(args.epilogue.bias);
  if (args.epilogue.gain == 1) known += CLVIEW_KNOWN(args.epilogue.gain);
  std::string steps;
  for (const auto& [name, surface] :
       {std::pair("source", args.source), {"original", args.original}, {"target", args.target}}) {
    known += fmt::format(" args.{0}.channels = {1};", name, surface.channels);
    steps += fmt::format("#define STEPS_OF_{} {}u\n", name, surface.steps);
    if (buffers) known += fmt::format(" args.{}.depth = {};", name, surface.depth);
  }
  std::string text = routine.specialised->defines + steps + access_defines(plan, pass, "STEPS_OF_##surface") +
                     "#define KNOWN_ARGUMENTS" + known + '\n';
  std::size_t table_bytes = 0;
  for (const RawBytes& table : routine.tables) table_bytes += table.size();
  if (table_bytes <= limits.constant_memory / 2) text += "#define WEIGHTS constant\n";
  return {std::move(text), std::string(routine.file)};
}

std::unique_ptr<Step> make_step(const StepSource& source, const Pass& pass, const BuiltIn& built_in) {
  const Device& device = source.session.device();
  const Plan& plan = source.plan;
  const Routine& routine = built_in.routine;
  if (plan.method == Method::strips) {
    auto program = source.program(general_program(plan, pass, built_in));
    return program ? std::make_unique<WorkersStep>(routine, built_in.arguments, std::move(program), device) : nullptr;
  }
  const kernel::Arguments arguments = without_needless_clamp(built_in.arguments);

  std::shared_ptr<const Program> program;
  std::optional<ProgramSource> awaited;
  // A CPU gains little from specialised image kernels, and building them would take cores from the picture.
  if (routine.specialised && source.options.specialise && (source.waits || device.kind != DeviceKind::cpu)) {
    awaited = specialised_program(plan, pass, built_in, device.limits);
    program = source.waits ? source.program(*awaited) : source.session.programs().find(*awaited);
  }
  const Launch& launch = program ? *routine.specialised : routine.general;
  if (program) awaited.reset();
  if (!program) program = source.program(general_program(plan, pass, built_in));
  if (!program) return nullptr;

  auto step = std::make_unique<GroupsStep>(routine, launch, arguments, std::move(program), device);
  step->awaited = std::move(awaited);
  if (plan.memory == Memory::image)
    step->sampler_kind = {!routine.sampler_blends, static_cast<Border>(arguments.border), routine.sampler_blends};
  return step;
}

}  // namespace clview
