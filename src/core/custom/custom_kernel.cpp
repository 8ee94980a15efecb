// A custom filter's keys, shared out among its kernels.
#include <algorithm>

#include "core/filters/filter_table.hpp"
#include "core/filters/resolve.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

// What the comments above a kernel set.
Values set_up_of(const Definition* kernel) {
  if (kernel == nullptr || kernel->set_up.empty()) return {};
  try {
    Values values = parse_filter("custom:file" + kernel->set_up).values;
    values.erase("file");
    return values;
  } catch (const Error& error) {
    throw Error("the clview: comment above kernel {}: {}", kernel->name, error.what());
  }
}

template <class Enum, std::size_t count>
Enum choice_in(const Values& settings, std::string_view key, const std::array<std::string_view, count>& names,
               Enum fallback) {
  const Value* value = find_value(settings, key);
  if (value == nullptr) return fallback;
  const auto found = std::ranges::find(names, to_text(*value));
  if (found == names.end())
    throw UsageError("custom: {} cannot be a number, since the kernel has no argument of that name", key);
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

Operation resolve_custom(const Filter& filter) {
  if (!filter.source) throw Error("custom: {} has not been read", to_text(filter.values.at("file")));
  const Outline& outline = *filter.source->outline;
  CustomKernel custom{.source = *filter.source, .text = to_text(filter), .pictures = filter.pictures};

  const Values first_set_up = set_up_of(outline.kernel(""));
  const Value* chosen = find_value(filter.values, "kernel");
  if (chosen == nullptr) chosen = find_value(first_set_up, "kernel");
  const std::string names = chosen == nullptr ? "" : std::get<std::string>(*chosen);
  for (const std::string_view name : split(names, '+')) custom.calls.push_back({.name = std::string(trim(name))});
  if (custom.calls.size() > max_filters) throw UsageError("custom: kernel is past the limit of {} names", max_filters);

  const auto is_setting = [&](const std::string& key, const Value& value) {
    const bool taken = std::ranges::any_of(custom.calls, [&](const KernelCall& call) {
      const Definition* kernel = outline.kernel(call.name);
      return kernel != nullptr && kernel->parameter(key) != nullptr;
    });
    return std::holds_alternative<Weights>(value) || key == "file" || (!taken && is_filter_key(filter.name, key));
  };
  Values settings;
  for (KernelCall& call : custom.calls) {
    Values values = filter.values;
    values.merge(set_up_of(outline.kernel(call.name)));
    for (const auto& [key, value] : values) {
      const bool setting = is_setting(key, value);
      (setting ? call.settings : call.arguments).emplace(key, value);
      if (setting) settings.emplace(key, value);
      if (!setting && filter.values.contains(key)) custom.typed_arguments.insert(key);
    }
  }
  for (const auto& [key, value] : settings) {
    if (key.starts_with(define_prefix)) custom.defines[key.substr(define_prefix.size())] = std::get<std::string>(value);
    if (key == "weights") custom.weights = std::get<Weights>(value);
    // These describe the whole filter, whichever kernel's comment gives them.
    if (key == "repeat" || key == "output_size" || key == "alpha") custom.calls.back().settings.emplace(key, value);
  }
  custom.border = choice_in(settings, "border", border_names, Border::clamp);
  custom.interpolation = choice_in(settings, "interp", interpolation_names, Interpolation::linear);
  return custom;
}

}  // namespace clview
