#include "viewer/panel/chain/filter_controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/filters/filter_table.hpp"
#include "core/filters/operation.hpp"
#include "core/parse/chain_text.hpp"
#include "io/filter_pictures.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

// Choices other than the first, and a radius that follows from sigma.
bool is_seldom_changed(const FilterInfo& info, const Parameter& parameter) {
  if (parameter == info.parameters.front() || parameter.key == "shape") return false;
  if (parameter.kind == ParameterKind::choice) return !parameter.choices.empty();
  return parameter.kind == ParameterKind::integer && !parameter.default_value;
}

void number_control(Filter& filter, const Parameter& parameter) {
  // A custom kernel's own numbers have their defaults in the parameter.
  const Value* given = find_value(filter.values, parameter.key);
  const Value fallback = parameter.default_value.value_or(0.0);
  double value = std::get<double>(filter.source ? (given != nullptr ? *given : fallback)
                                                : effective_value(filter, parameter.key).value_or(fallback));
  row(parameter.key, fmt::format("{}{}{}\nClick the number to type it; right-click to reset it.", parameter.key,
                                 parameter.help.empty() ? "" : ": ", parameter.help));
  if (slider("##number", value, parameter.slider, parameter.kind == ParameterKind::integer,
             parameter.key == "angle" ? "°" : "")) {
    filter.values[parameter.key] = value;
  }
  if (reset_clicked()) filter.values.erase(parameter.key);
}

void choice_control(Filter& filter, const Parameter& parameter) {
  row(parameter.key, parameter.help);
  const auto shown = to_text(effective_value(filter, parameter.key).value_or(std::string()));
  if (const auto picked = pick("##choice", shown, parameter.choices)) {
    filter.values[parameter.key] = parameter.choices[*picked];
  }
}

void spin_control(Spin& spin) {
  row("spin", "Degrees a second (Space)");
  checkbox("##spin", spin.on);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  slider("##speed", spin.speed, {-180, 180}, true, "°/s");
  if (reset_clicked()) spin.speed = default_spin;
}

}  // namespace

void parameter_control(Filter& filter, const Parameter& parameter) {
  ImGui::PushID(parameter.key.c_str());
  if (parameter.kind == ParameterKind::number || parameter.kind == ParameterKind::integer) {
    number_control(filter, parameter);
  } else if (!parameter.choices.empty()) {
    choice_control(filter, parameter);
  }
  ImGui::PopID();
}

bool has_more_controls(const Filter& filter) {
  const FilterInfo& info = filter_info(filter.name);
  return std::ranges::any_of(info.parameters, [&](const Parameter& p) { return is_seldom_changed(info, p); });
}

void filter_controls(Filter& filter, const FilterView& view, Messages& messages) {
  const FilterInfo& info = filter_info(filter.name);
  const Filter shown = view.kernels.fitted(filter);
  Filter edited = shown;
  if (filter.name == "convolve") convolution_editor(edited);
  if (filter.name == "custom") kernel_controls(edited, view);
  if (filter.name == "crop") crop_controls(edited, view);
  if (filter.name == "resize") resize_controls(edited, view);
  const bool has_own_numbers = filter.name == "crop" || filter.name == "resize";
  const CustomInterface* kernel = view.kernels.interface_of(edited);
  for (const Parameter& parameter : info.parameters) {
    if (kernel != nullptr && std::ranges::contains(kernel->arguments, parameter.key, &ArgumentInfo::name)) continue;
    if (has_own_numbers && parameter.choices.empty()) continue;
    if (parameter.kind == ParameterKind::level) level_control(edited, parameter, view);
    if (parameter.key != "preset" && (view.all || !is_seldom_changed(info, parameter)))
      parameter_control(edited, parameter);
    if (parameter.key == "angle" && view.spin != nullptr) spin_control(*view.spin);
  }
  if (filter.name == "rotate" && view.all) {
    row("guides", "Level and upright lines over the picture (L). Ctrl+Left and Ctrl+Right turn by 0.1°");
    checkbox("Grid for straightening", view.state.inspection.guides);
  }
  if (edited == shown) return;
  try {
    resolve(edited);
    if (picture_files(edited) != picture_files(shown)) load_pictures(edited);
    filter = std::move(edited);
    messages.clear(Topic::action);
  } catch (const std::exception& error) {
    // The 0 on the way to typing 0.5 is no mistake.
    if (!ImGui::IsAnyItemActive() || !ImGui::GetIO().WantTextInput) messages.report(Topic::action, error.what());
  }
}

}  // namespace clview::viewer
