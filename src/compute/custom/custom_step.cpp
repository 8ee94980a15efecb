// Launches a user's kernel. Its units are rows of the picture, or of its work groups if it requires a size for them.
#include <algorithm>

#include "compute/custom/binding.hpp"
#include "compute/run/step.hpp"

namespace clview {
namespace {

// On a CPU, a group is too little to time.
constexpr std::size_t groups_for_a_launch = 16;
constexpr std::size_t widest_group = 256;

class CustomStep final : public Step {
 public:
  CustomStep(std::shared_ptr<const Program> program, CustomBinding binding, RangeQueries queries, Size size,
             const Device& device)
      : program_(std::move(program)),
        binding_(std::move(binding)),
        kernel_(program_->kernels[binding_.kernel]),
        queries_(queries),
        size_(size) {
    const auto required = kernel_.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device.handle);
    if (required[0] != 0 && (size.width % required[0] != 0 || size.height % required[1] != 0 || required[2] != 1)) {
      throw Error(
          "the kernel's reqd_work_group_size({}, {}, {}) does not divide this {}x{} image; remove the attribute",
          required[0], required[1], required[2], size.width, size.height);
    }
    group = {required[0], required[1]};
    // A driver may choose another group for each launch, which this kernel would notice.
    if (group[0] == 0 && queries == RangeQueries::groups) {
      group = {std::min({widest_group, device.limits.work_item_sizes[0],
                         kernel_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle)}),
               1};
      while (size.width % group[0] != 0) --group[0];
    }
    interface = binding_.interface;
  }

 private:
  [[nodiscard]] int unit_rows() const { return std::max(static_cast<int>(group[1]), 1); }

  // A slider can change the cost of a pixel by any factor.
  [[nodiscard]] Workload workload(const StepContext& context) const override {
    std::size_t key = std::hash<const void*>()(kernel_());
    for (const BoundArgument& argument : binding_.arguments) key = 31 * key + std::hash<double>()(argument.value);
    const Device& device = context.session.device();
    const std::size_t busy = busy_items(device) * (device.kind == DeviceKind::cpu ? groups_for_a_launch : 1);
    const int unit_pixels = size_.width * unit_rows();
    return {.key = key,
            .units = size_.height / unit_rows(),
            .work_per_unit = 1.0 * unit_pixels,
            .fewest_units = divide_up(static_cast<int>(busy), unit_pixels),
            .even = false};
  }

  int launch(const StepContext& context, int first, int end) override {
    for (cl_uint i = 0; i < binding_.arguments.size(); ++i) set_argument(i, context);
    const std::size_t top = std::size_t{1} * first * unit_rows();
    const std::size_t rows = std::size_t{1} * (end - first) * unit_rows();
    const auto enqueue = [&](const cl::NDRange& offset, const cl::NDRange& items, const cl::NDRange& local) {
      context.session.queue().enqueueNDRangeKernel(kernel_, offset, items, group[0] == 0 ? cl::NullRange : local,
                                                   nullptr, &events.emplace_back());
    };
    const std::size_t width = size_.width;
    if (queries_ == RangeQueries::none) {
      enqueue({0, top}, {width, rows}, {group[0], group[1]});
    } else {  // see kernels/custom/whole_range.h
      enqueue({0, top, static_cast<std::size_t>(size_.height)}, {width, rows, 1}, {group[0], group[1], 1});
    }
    return end;
  }

  void set_argument(cl_uint i, const StepContext& context) {
    const auto [role, value] = binding_.arguments[i];
    const auto set = [&](const auto& argument) { kernel_.setArg(i, argument); };
    switch (role) {
      case ArgumentRole::input:
        return set(context.inputs.front()->memory);
      case ArgumentRole::output:
        return set(context.target.memory);
      case ArgumentRole::sampler:
        return set(sampler);
      case ArgumentRole::weights:
        return set(table_buffers.at(0));
      case ArgumentRole::time:
        return set(static_cast<cl_float>(context.clock.seconds));
      case ArgumentRole::index:
        return set(static_cast<cl_uint>(context.clock.index));
      case ArgumentRole::integer:
        return set(static_cast<cl_int>(value));
      case ArgumentRole::number:
        return set(static_cast<cl_float>(value));
    }
  }

  std::shared_ptr<const Program> program_;
  CustomBinding binding_;
  cl::Kernel kernel_;
  RangeQueries queries_;
  Size size_;
};

}  // namespace

std::unique_ptr<Step> make_step(const StepSource& source, const Pass& pass, const CustomKernel& custom) {
  const CustomProgram text = custom_program(custom);
  std::shared_ptr<const Program> program = source.program(text.source);
  if (!program) return nullptr;
  const Size size = source.plan.storage(pass.target).size;
  CustomBinding binding;
  try {
    binding = bind_custom(custom, program->signatures, size,
                          source.options.ignore_stale_names ? StaleNames::ignore : StaleNames::refuse);
  } catch (MissingWeights& missing) {
    missing.filter_index = pass.filter_index;
    throw;
  }
  auto step =
      std::make_unique<CustomStep>(std::move(program), std::move(binding), text.queries, size, source.session.device());
  if (custom.weights)
    step->tables = {raw_bytes(std::vector<float>(custom.weights->values.begin(), custom.weights->values.end()))};
  // custom/sampler.h makes the other borders.
  step->sampler_kind = {false, custom.border == Border::transparent ? Border::transparent : Border::clamp,
                        custom.interpolation == Interpolation::linear};
  return step;
}

}  // namespace clview
