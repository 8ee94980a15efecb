// A custom filter's part of the panel.
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "core/filters/filter_table.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"
#include "viewer/panel/chain/filter_controls.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

constexpr std::size_t ranked_rows = 6;

std::string given_text(const Filter& filter, std::string_view key) {
  const Value* value = find_value(filter.values, key);
  if (value == nullptr) return {};
  return std::holds_alternative<std::string>(*value) ? std::get<std::string>(*value) : to_text(*value);
}

// Takes effect when the field is left. An empty one takes the key away, and shows what then holds.
void text_field(Filter& filter, const std::string& key, const std::string& in_force, const std::string& help) {
  static std::string draft;  // only one field is active at a time
  ImGui::PushID(key.c_str());
  row(key.starts_with(define_prefix) ? key.substr(define_prefix.size()) : key, help);
  std::string shown = given_text(filter, key);
  if (ImGui::InputTextWithHint("##text", in_force.c_str(), &shown)) draft = trim(shown);
  if (ImGui::IsItemDeactivatedAfterEdit()) {
    filter.values.erase(key);
    if (!draft.empty()) set_value(filter, key, draft);
  }
  ImGui::PopID();
}

void colour_control(Filter& filter, const Parameter& control) {
  const std::string lanes = to_text(control.default_value.value_or(1.0));
  const std::string given = given_text(filter, control.key);
  std::array<float, 4> colour{1, 1, 1, 1};
  std::size_t count = 0;
  for (const std::string_view number : split(given.empty() ? lanes : given, ',')) {
    if (count < colour.size()) colour[count++] = static_cast<float>(parse_number(trim(number)).value_or(1));
  }
  count = std::min(split(lanes, ',').size(), colour.size());
  ImGui::PushID(control.key.c_str());
  row(control.key, control.help);
  const ImGuiColorEditFlags flags = ImGuiColorEditFlags_Float | ImGuiColorEditFlags_NoOptions |
                                    (count == 4 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
  if (ImGui::ColorEdit4("##colour", colour.data(), flags | ImGuiColorEditFlags_NoInputs))
    filter.values[control.key] = fmt::format("{:.3g}", fmt::join(std::span(colour).first(count), ","));
  if (reset_clicked()) filter.values.erase(control.key);
  ImGui::PopID();
}

void value_control(Filter& filter, const Parameter& control) {
  const Value* given = find_value(filter.values, control.key);
  const Value value = given != nullptr ? *given : control.default_value.value_or(0.0);
  if (control.kind == ParameterKind::colour) return colour_control(filter, control);
  if (control.kind == ParameterKind::expression || !std::holds_alternative<double>(value))
    return text_field(filter, control.key, to_text(value), control.help);
  if (control.kind != ParameterKind::toggle) return parameter_control(filter, control);
  ImGui::PushID(control.key.c_str());
  row(control.key, control.help);
  bool on = value != Value(0.0);
  if (checkbox("##on", on)) filter.values[control.key] = on ? 1.0 : 0.0;
  ImGui::PopID();
}

// Those that have no control of their own. A gap is always shown.
void argument_rows(Filter& filter, const CustomInterface& kernel, bool all) {
  for (const ArgumentInfo& argument : kernel.arguments) {
    const bool has_control = std::ranges::contains(kernel.controls, argument.name, &Parameter::key);
    const bool settable = argument.name != "weights" && argument.type != "sampler_t";
    if (has_control || (argument.bound && !all)) continue;
    ImGui::PushID(argument.kernel.c_str());
    std::string help = fmt::format("{} {} of kernel {}", argument.type, argument.name, argument.kernel);
    if (argument.picture)
      help += fmt::format("\nType {}, a name from as=, or an image file.", fmt::join(source_names, ", "));
    if (settable) {
      text_field(filter, argument.name, argument.bound ? argument.description : "not bound", help);
    } else {
      row(argument.name, help);
      text(argument.bound ? argument.description : "not bound", theme::quiet_text);
    }
    if (!argument.bound) wrapped_text(argument.description, theme::bad);
    ImGui::PopID();
  }
}

void setting_rows(Filter& filter, const CustomInterface& kernel) {
  for (const Parameter& setting : filter_info(filter.name).parameters) {
    if (setting.kind != ParameterKind::expression ||
        std::ranges::contains(kernel.arguments, setting.key, &ArgumentInfo::name))
      continue;
    const auto in_force = kernel.settings.find(setting.key);
    text_field(filter, setting.key, in_force == kernel.settings.end() ? "" : in_force->second, setting.help);
  }
}

void playback_buttons(Playback& playback) {
  row("frames", "The time, the frame's number, and the previous result");
  const float gap = px(2);
  const float width = (ImGui::CalcItemWidth() - 2 * gap) / 3;
  if (toggle_button("Pause", playback.paused(), width)) playback.toggle_pause();
  ImGui::SameLine(0, gap);
  if (toggle_button("Step", false, width)) playback.step();
  ImGui::SameLine(0, gap);
  if (toggle_button("Restart", false, width)) playback.restart();
}

void resource_line(const CustomInterface& kernel, const StageTime* stage) {
  if (stage == nullptr || stage->kernel_ms <= 0) return;
  const auto [across, down] = stage->work_group;
  const auto amount = [](std::size_t bytes) {
    return bytes < 1024 ? fmt::format("{} B", bytes) : fmt::format("{:.3g} KB", static_cast<double>(bytes) / 1024);
  };
  const double rate = kernel.bytes_moved / stage->kernel_ms / 1e6;
  wrapped_text(fmt::format("Group {} · {} local · {} private · {:.{}f} GB/s",
                           across == 0 ? "auto" : fmt::format("{}×{}", across, down), amount(kernel.local_bytes),
                           amount(kernel.private_bytes), rate, rate < 10 ? 2 : 0),
               theme::quiet_text);
  tooltip("The rate counts each pixel of each picture once");
}

void tuning_rows(const Filter& filter, const FilterView& view) {
  const KernelTuning& tuning = view.lab.tuning;
  const bool ours = tuning.is_about(filter, view.index);
  if (!view.all && !(ours && tuning.busy())) return;
  row("speed", "Times each sensible group, and keeps the fastest that gives the same picture");
  if (ours && tuning.busy()) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, theme::rgb(theme::accent, 0.6F));
    ImGui::ProgressBar(static_cast<float>(tuning.share_done()), {ImGui::CalcItemWidth() - ImGui::GetFrameHeight(), 0});
    ImGui::PopStyleColor();
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::close, "Stop")) view.commands.emplace_back(Action::stop_tuning);
    return;
  }
  ImGui::BeginDisabled(tuning.busy());
  if (ImGui::Button("Tune", {ImGui::CalcItemWidth(), 0})) view.commands.emplace_back(TuneFilter{view.index});
  ImGui::EndDisabled();
  std::size_t rank = 0;
  for (const Variant& variant : ours ? std::span(tuning.variants()) : std::span<const Variant>()) {
    const bool ok = variant.status == Variant::Status::ok;
    if (++rank > ranked_rows && ok) continue;
    row("");
    text(given_text(variant.filter, "group"), rank == 1 && ok ? theme::good : theme::text);
    const std::string outcome = ok ? fmt::format("{:.3g} ms", variant.device_ms) : std::string(name(variant.status));
    align_right(text_width(outcome));
    text(outcome, ok ? theme::quiet_text : theme::bad);
    if (!ok) tooltip(variant.problem);
  }
}

}  // namespace

void kernel_controls(Filter& filter, const FilterView& view) {
  const CustomInterface* kernel = view.kernels.interface_of(filter);
  if (kernel != nullptr) {
    if (kernel->kernel_names.size() > 1)
      parameter_control(filter, {.key = "kernel", .kind = ParameterKind::choice, .choices = kernel->kernel_names});
    for (const Parameter& control : kernel->controls) value_control(filter, control);
    for (const auto& [key, value] : kernel->settings) {
      if (key.starts_with(define_prefix)) text_field(filter, key, value, "A macro. The kernel is built again.");
    }
  }
  const auto given = filter.values.find("weights");
  if (given != filter.values.end()) {
    weights_editor(std::get<Weights>(given->second));
  } else if (kernel != nullptr && kernel->takes_weights && !kernel->settings.contains("weights")) {
    row("weights", "numbers for a pointer argument");
    if (ImGui::Button("Add a grid")) filter.values["weights"] = convolution_presets().front().weights.grids.front();
  }
  if (kernel == nullptr) return;
  if (kernel->animated) playback_buttons(view.lab.playback);
  if (view.lab.running_long) {
    row("");
    if (ImGui::Button("Stop the run", {ImGui::CalcItemWidth(), 0})) view.commands.emplace_back(Action::stop_run);
  }
  tuning_rows(filter, view);
  argument_rows(filter, *kernel, view.all);
  if (view.all) setting_rows(filter, *kernel);
  resource_line(*kernel, view.stage);
}

}  // namespace clview::viewer
