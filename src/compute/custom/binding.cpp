#include "compute/custom/binding.hpp"

#include <algorithm>
#include <cctype>

#include "compute/custom/rules.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

// Drivers list kernels in any order.
std::vector<std::string> kernel_names(const BindingRequest& request) {
  std::vector<std::string> names;
  names.reserve(request.signatures.size());
  for (const KernelSignature& signature : request.signatures) names.push_back(signature.name);
  const std::vector<Definition>& definitions = request.pass.custom.source.outline->definitions;
  std::ranges::sort(names, {}, [&](const std::string& name) {
    return std::pair(std::ranges::find(definitions, name, &Definition::name), name);
  });
  return names;
}

Binder bind_kernel(const BindingRequest& request, const KernelCall& call, const std::string& name, Size output) {
  const Outline& outline = *request.pass.custom.source.outline;
  Binder binder{.request = request,
                .call = call,
                .limits = request.limits_of(name),
                .definition = outline.kernel(name),
                .code = outline.reached_from(name),
                .kernel = {.name = name, .output = output}};
  for (const KernelArgument& argument : std::ranges::find(request.signatures, name, &KernelSignature::name)->arguments)
    binder.kernel.arguments.push_back({.declared = argument, .type = value_type(argument.type, outline)});
  bind_pictures(binder);
  choose_layouts(binder);
  bind_scalars(binder);
  choose_range(binder);
  bind_local_memory(binder);
  return binder;
}

void describe_kernel(const Binder& binder, CustomInterface& interface) {
  const BoundKernel& kernel = binder.kernel;
  if (interface.chosen.empty())
    std::tie(interface.dimensions, interface.range, interface.group) =
        std::tie(kernel.dimensions, kernel.range, kernel.group);
  interface.requires_group = interface.requires_group || binder.limits.required_group[0] != 0;
  interface.knows_size =
      interface.knows_size && (std::ranges::any_of(kernel.arguments, &BoundArgument::is_a_size) ||
                               mentions(binder.code, {"get_image_dim", "get_image_width", "get_image_height"}));
  for (const auto& [key, value] : binder.call.settings) interface.settings.emplace(key, to_text(value));
  interface.chosen += (interface.chosen.empty() ? "" : "+") + binder.kernel.name;
  for (const Parameter& control : binder.controls) {
    if (!std::ranges::contains(interface.controls, control.key, &Parameter::key)) interface.controls.push_back(control);
  }
  for (const BoundArgument& argument : binder.kernel.arguments) {
    const bool local = argument.declared.address_space == CL_KERNEL_ARG_ADDRESS_LOCAL;
    interface.arguments.push_back({.kernel = binder.kernel.name,
                                   .name = argument.declared.name,
                                   .type = argument.declared.type,
                                   .description = argument.description,
                                   .picture = argument.is_image() || (argument.is_pointer() && !local),
                                   .bound = argument.role != Role::unbound,
                                   .needs_key = argument.lacks == Lack::key});
    interface.takes_weights =
        interface.takes_weights || argument.role == Role::weights || argument.lacks == Lack::weights;
  }
  interface.takes_sampler = interface.takes_sampler || binder.has(Role::sampler);
  interface.takes_mouse = interface.takes_mouse || binder.has(Role::mouse);
  interface.remembers = interface.remembers || binder.has(Role::previous);
  interface.animated = interface.animated || interface.remembers || binder.has(Role::time) || binder.has(Role::index);
  interface.local_bytes = std::max(interface.local_bytes, binder.limits.local_bytes);
  interface.private_bytes = std::max(interface.private_bytes, binder.limits.private_bytes);
}

void refuse_gaps(const CustomKernel& custom, const CustomInterface& interface) {
  std::string problems;
  std::string keys;
  for (const ArgumentInfo& argument : interface.arguments) {
    if (argument.bound) continue;
    problems += fmt::format("cannot bind argument `{} {}` of kernel {}: {}\n", argument.type, argument.name,
                            argument.kernel, argument.description);
    if (argument.needs_key) keys += fmt::format(",{}={}", argument.name, argument.picture ? "SOURCE" : "EXPR");
  }
  if (problems.empty()) return;
  if (interface.takes_weights && !custom.weights) keys += ",weights=NUMBERS";
  if (!keys.empty()) problems += fmt::format("Complete this: -f '{}{}'\n", custom.text, keys);
  if (keys.contains("=SOURCE"))
    problems += fmt::format("A SOURCE is {}, a name from as=, or an image file", fmt::join(source_names, ", "));
  UnboundKernel refusal("{}", trim(problems));
  refusal.interface = std::make_shared<const CustomInterface>(interface);
  throw refusal;  // NOLINT(misc-throw-by-value-catch-by-reference): it is filled in first
}

void refuse_unknown_keys(const CustomKernel& custom, const CustomInterface& interface) {
  for (const std::string& key : custom.typed_arguments) {
    if (std::ranges::contains(interface.arguments, key, &ArgumentInfo::name)) continue;
    std::vector<std::string> keys;
    keys.reserve(interface.controls.size());
    for (const Parameter& control : interface.controls) keys.push_back(control.key);
    throw UsageError("kernel {} has no argument {} to set; it takes {}", interface.chosen, key,
                     keys.empty() ? "no values" : list_choices(keys));
  }
}

}  // namespace

Evaluator Binder::evaluator() const {
  return {custom(), call, input().size, [this](const std::string& name) -> std::optional<double> {
            for (const BoundArgument& argument : kernel.arguments) {
              if (argument.declared.name == name && argument.role == Role::value) return argument.values.front();
            }
            return std::nullopt;
          }};
}

bool mentions(const std::vector<const Definition*>& code, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(code, [&](const Definition* definition) {
    return std::find_first_of(definition->body.begin(), definition->body.end(), names.begin(), names.end()) !=
           definition->body.end();
  });
}

std::string in_words(std::string_view name) {
  std::string text;
  unsigned char before = '_';
  for (const unsigned char letter : name) {
    const bool starts_a_word = (std::isupper(letter) != 0 && std::islower(before) != 0) ||
                               (std::isdigit(letter) != 0 && std::isalpha(before) != 0);
    text += std::string(starts_a_word ? "_" : "") + static_cast<char>(std::tolower(before = letter));
  }
  return text;
}

CustomBinding bind_custom(const BindingRequest& request) {
  const CustomKernel& custom = request.pass.custom;
  if (request.signatures.empty())
    throw Error("{} has no kernel; start with `kernel void`", custom.source.files.at(0).string());
  CustomBinding binding;
  CustomInterface& interface = binding.interface;
  const std::vector<std::string>& names = interface.kernel_names = kernel_names(request);
  for (const KernelCall& call : custom.calls) {
    const bool named = std::ranges::contains(names, call.name);
    if (!named && !call.name.empty() && !request.ignore_stale_names)
      throw UsageError("there is no kernel {}; choose {}", call.name, list_choices(names));
    const bool last = &call == &custom.calls.back();
    Binder binder =
        bind_kernel(request, call, named ? call.name : names.front(), last ? request.output : request.pass.input.size);
    describe_kernel(binder, interface);
    if (!binder.has(Role::unbound) && std::ranges::none_of(binder.kernel.arguments, &BoundArgument::is_written))
      throw Error("kernel {} has no write_only image2d_t or pointer for its result", binder.kernel.name);
    if (last) {
      binding.repeat = binder.evaluator().count_or(1, "repeat", {1, 1e6});
      const Value* alpha = binder.setting("alpha");
      if (alpha != nullptr && *alpha != Value("keep")) throw UsageError("custom: alpha can only be keep");
      binding.keeps_alpha = alpha != nullptr;
    }
    binding.kernels.push_back(std::move(binder.kernel));
  }
  if (!request.ignore_stale_names) refuse_unknown_keys(custom, interface);
  refuse_gaps(custom, interface);
  if (request.output != request.pass.input.size && (binding.repeat > 1 || interface.remembers))
    throw UsageError("custom: repeat and previous need a result of the input's size, so leave output_size out");
  return binding;
}

}  // namespace clview
