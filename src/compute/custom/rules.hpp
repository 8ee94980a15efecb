#pragma once

#include <initializer_list>

#include "compute/custom/binding.hpp"
#include "core/custom/expression.hpp"

// The parts of the binder, in the order in which they run on a kernel.
namespace clview {

struct Binder {
  const BindingRequest& request;
  const KernelCall& call;
  KernelLimits limits;
  const Definition* definition = nullptr;  // null if a macro writes the kernel
  std::vector<const Definition*> code;     // the kernel and all that it uses
  BoundKernel kernel;
  std::vector<Parameter> controls;

  [[nodiscard]] const CustomKernel& custom() const { return request.pass.custom; }
  [[nodiscard]] const ImageInfo& input() const { return request.pass.input; }
  [[nodiscard]] const Value* setting(std::string_view key) const { return find_value(call.settings, key); }
  [[nodiscard]] const Value* given(const BoundArgument& argument) const {
    return find_value(call.arguments, argument.declared.name);
  }
  [[nodiscard]] const Declared* source_of(const BoundArgument& argument) const {
    return definition == nullptr ? nullptr : definition->parameter(argument.declared.name);
  }
  [[nodiscard]] bool has(Role role) const {
    return std::ranges::contains(kernel.arguments, role, &BoundArgument::role);
  }
  // It knows the scalars that are bound so far.
  [[nodiscard]] Evaluator evaluator() const;
};

void bind_pictures(Binder& binder);
void choose_layouts(Binder& binder);
void bind_scalars(Binder& binder);
void choose_range(Binder& binder);
void bind_local_memory(Binder& binder);

// Whether the kernel asks about its second dimension.
bool uses_two_dimensions(const Binder& binder);

bool mentions(const std::vector<const Definition*>& code, std::initializer_list<std::string_view> names);

// In lower case, with an underscore between each two words: d_inputImage2 gives d_input_image_2.
std::string in_words(std::string_view name);

// Whether an argument of this name is told how many channels a pixel has.
bool is_channel_count(const BoundArgument& argument);

}  // namespace clview
