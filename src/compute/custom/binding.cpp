#include "compute/custom/binding.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "core/filters/filter_table.hpp"
#include "core/parse/custom_source.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

using Tokens = std::vector<std::string_view>;

// On the float images that a kernel gets, the integer calls return nonsense. Other kernels in the file may use them.
void refuse_integer_access(const Tokens& tokens, const std::string& chosen, const std::vector<std::string>& kernels) {
  int depth = 0;
  bool in_other_kernel = false;
  for (const std::string_view token : tokens) {
    depth += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    if (depth == 0 && token == "}") in_other_kernel = false;
    if (depth == 0 && token != chosen && std::count(kernels.begin(), kernels.end(), token) > 0) in_other_kernel = true;
    const bool integer =
        token == "read_imagei" || token == "read_imageui" || token == "write_imagei" || token == "write_imageui";
    if (integer && !in_other_kernel) {
      throw Error("kernel {} calls {}, but its images hold floats from 0 to 1; use read_imagef and write_imagef",
                  chosen, token);
    }
  }
}

class Binder {
 public:
  Binder(const CustomKernel& custom, Size size, const std::string& kernel_name, CustomInterface& interface)
      : custom_(custom), kernel_name_(kernel_name), interface_(interface) {
    const Weights weights = custom.weights.value_or(Weights{});
    sizes_ = {{"width", size.width},
              {"cols", size.width},
              {"height", size.height},
              {"rows", size.height},
              {"weights_width", weights.width},
              {"weights_height", weights.height}};
  }

  BoundArgument bind(const KernelArgument& argument) {
    const std::string& type = argument.type;
    if (type == "image2d_t" && argument.access != CL_KERNEL_ARG_ACCESS_READ_WRITE) {
      const bool writes = argument.access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
      if (std::exchange(writes ? has_output_ : has_input_, true))
        refuse(argument, "there is one input image and one output image");
      return {writes ? ArgumentRole::output : ArgumentRole::input};
    }
    if (type == "sampler_t") {
      interface_.takes_sampler = true;
      return {ArgumentRole::sampler};
    }
    if (type == "float*" && argument.address_space != CL_KERNEL_ARG_ADDRESS_LOCAL) {
      if (!custom_.weights) refuse<MissingWeights>(argument, "give its values as weights=1,2,1;2,4,2;1,2,1");
      interface_.takes_weights = true;
      return {ArgumentRole::weights};
    }
    const bool is_unsigned = type == "uint" || type == "unsigned int";
    if (type != "float" && type != "int" && !is_unsigned) {
      refuse(argument, "a kernel may take two image2d_t, a sampler_t, a float pointer, and float or int values");
    }
    for (const Parameter& key : filter_info("custom").parameters) {
      if (key.key == argument.name) refuse(argument, "the filter itself has a key of that name; rename it");
    }
    return bind_scalar(argument.name, type != "float", is_unsigned);
  }

  void require_output() const {
    if (!has_output_) throw Error("kernel {} has no write_only image2d_t argument for its result", kernel_name_);
  }

 private:
  BoundArgument bind_scalar(const std::string& name, bool whole, bool is_unsigned) {
    const ArgumentRole role = whole ? ArgumentRole::integer : ArgumentRole::number;
    if (const auto size = sizes_.find(name); size != sizes_.end()) return {role, static_cast<double>(size->second)};
    if (name == (whole ? "index" : "time")) {
      interface_.animated = true;
      return {whole ? ArgumentRole::index : ArgumentRole::time};
    }
    const auto& annotated = custom_.source.annotated_scalars;
    const auto note = std::find_if(annotated.begin(), annotated.end(),
                                   [&](const AnnotatedScalar& a) { return a.key == name && a.kernel == kernel_name_; });
    Parameter scalar{.key = name, .slider = {0, whole ? 10.0 : 2.0}};
    if (note != annotated.end()) scalar = static_cast<const Parameter&>(*note);
    const double largest = whole ? std::numeric_limits<int>::max() : std::numeric_limits<float>::max();
    scalar.kind = whole ? ParameterKind::integer : ParameterKind::number;
    if (note == annotated.end()) scalar.allowed = {is_unsigned ? 0 : -largest, largest};
    if (!scalar.default_value) scalar.default_value = std::clamp(1.0, scalar.slider.low, scalar.slider.high);

    const auto given = custom_.scalars.find(name);
    const double value = given != custom_.scalars.end() ? given->second : std::get<double>(*scalar.default_value);
    if (value < (is_unsigned ? 0 : -largest) || value > largest || (whole && value != std::round(value))) {
      throw UsageError("{}={} does not fit kernel {}, where it is {}", name, value, kernel_name_,
                       is_unsigned ? "an unsigned int"
                       : whole     ? "an int"
                                   : "a float");
    }
    interface_.scalars.push_back(std::move(scalar));
    return {role, value};
  }

  template <class Refusal = Error>
  [[noreturn]] void refuse(const KernelArgument& argument, std::string_view remedy) const {
    throw Refusal("cannot bind argument `{} {}` of kernel {}: {}", argument.type, argument.name, kernel_name_, remedy);
  }

  const CustomKernel& custom_;
  const std::string& kernel_name_;
  CustomInterface& interface_;
  std::map<std::string, int> sizes_;
  bool has_input_ = false;
  bool has_output_ = false;
};

}  // namespace

CustomBinding bind_custom(const CustomKernel& custom, const std::vector<KernelSignature>& signatures, Size size,
                          StaleNames stale) {
  if (signatures.empty()) throw Error("{} has no kernel; start with `kernel void`", custom.source.files.at(0).string());
  CustomBinding binding;
  const Tokens tokens = code_tokens(custom.source.text);
  std::vector<std::string>& names = binding.interface.kernel_names;
  for (const KernelSignature& signature : signatures) names.push_back(signature.name);
  // Drivers list kernels in any order.
  std::sort(names.begin(), names.end(), [&](const std::string& a, const std::string& b) {
    return std::find(tokens.begin(), tokens.end(), a) < std::find(tokens.begin(), tokens.end(), b);
  });
  const bool named = std::count(names.begin(), names.end(), custom.kernel_name) > 0;
  if (!named && !custom.kernel_name.empty() && stale == StaleNames::refuse) {
    throw UsageError("there is no kernel {}; choose {}", custom.kernel_name, list_choices(names));
  }
  const std::string chosen = named ? custom.kernel_name : names.front();
  while (signatures[binding.kernel].name != chosen) ++binding.kernel;
  refuse_integer_access(tokens, chosen, names);

  Binder binder(custom, size, chosen, binding.interface);
  for (const KernelArgument& argument : signatures[binding.kernel].arguments)
    binding.arguments.push_back(binder.bind(argument));
  binder.require_output();

  std::vector<std::string> keys;
  for (const Parameter& scalar : binding.interface.scalars) keys.push_back(scalar.key);
  for (const auto& [key, value] : custom.scalars) {
    if (stale == StaleNames::refuse && std::count(keys.begin(), keys.end(), key) == 0) {
      throw UsageError("kernel {} has no argument {} to set; it takes {}", chosen, key,
                       keys.empty() ? "none" : list_choices(keys));
    }
  }
  return binding;
}

}  // namespace clview
