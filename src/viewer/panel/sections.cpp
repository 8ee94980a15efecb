#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "viewer/display/gl_window.hpp"
#include "viewer/display/texture.hpp"
#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

void view_buttons(Inspection& inspection) {
  constexpr std::array labels{"Result", "Split", "Difference"};
  row("view", "S splits, D shows the difference; hold O for the original");
  const float gap = px(2);
  const float width = (ImGui::CalcItemWidth() - 2 * gap) / labels.size();
  for (std::size_t index = 0; index < labels.size(); ++index) {
    if (index > 0) ImGui::SameLine(0, gap);
    const auto view = static_cast<View>(index);
    if (toggle_button(labels[index], inspection.view == view, width)) inspection.view = view;
  }
}

void comparison_rows(Comparer& comparer, Commands& commands) {
  row("with", "To compare with an earlier stage, show it under `after`, and pin it");
  const float gap = px(2);
  const float width = (ImGui::CalcItemWidth() - 2 * gap) / 3;
  if (toggle_button("Original", !comparer.chosen(), width)) commands.emplace_back(Action::compare_with_original);
  ImGui::SameLine(0, gap);
  if (toggle_button("Pin this", false, width)) commands.emplace_back(Action::pin_result);
  ImGui::SameLine(0, gap);
  if (toggle_button("File…", false, width)) commands.emplace_back(Action::ask_to_compare);
  wrapped_text(comparer.figures(), theme::quiet_text);
}

void stage_list(Inspection& inspection, const Chain& chain, bool measuring) {
  std::vector<std::string> stages{"the whole chain"};
  for (const Filter& filter : chain) stages.push_back(fmt::format("{}. {}", stages.size(), filter.name));
  const std::size_t shown = measuring ? 0 : inspection.last_filter.value_or(-1) + 1;
  row("after", "Show the picture after one stage (Up, Down). A recording always runs the whole chain.");
  ImGui::BeginDisabled(measuring);
  if (const auto picked = pick("##stage", stages[shown < stages.size() ? shown : 0], stages)) {
    inspection.last_filter = *picked == 0 ? std::nullopt : std::optional(static_cast<int>(*picked) - 1);
  }
  ImGui::EndDisabled();
}

void verification(bool verifying, const std::vector<Verdict>& verdicts, Commands& commands) {
  row("accuracy", "Checks each stage on the device against the float64 reference (V)");
  ImGui::BeginDisabled(verifying);
  if (ImGui::Button(verifying ? "Verifying…" : "Verify", {ImGui::CalcItemWidth(), 0}))
    commands.emplace_back(Action::verify);
  ImGui::EndDisabled();
  for (const Verdict& verdict : verdicts) {
    row("");
    const bool checked = verdict.comparison.has_value();
    text(verdict.failed() ? "fail"
         : checked        ? "pass"
                          : "skip",
         verdict.failed() ? theme::bad
         : checked        ? theme::good
                          : theme::quiet_text);
    ImGui::SameLine();
    text(fitted(verdict.filter, ImGui::GetContentRegionAvail().x));
    tooltip(checked ? to_text(*verdict.comparison) : "A custom kernel has no reference");
  }
}

template <std::size_t Count>
std::optional<std::size_t> pick_automatic(const char* id, const std::array<std::string_view, Count>& names,
                                          std::string_view wanted, std::string_view in_use) {
  const std::string shown = wanted == names.front() ? fmt::format("{} ({})", wanted, in_use) : std::string(wanted);
  return pick(id, shown, {names.begin(), names.end()});
}

void chain_settings(ChainSettings& settings) {
  const std::vector<std::string> depths{"the image's own", "8-bit", "16-bit", "float"};
  row("depth", "Convert before the chain; as float, an edge filter keeps its sign");
  if (const auto picked = pick("##depth", depths[settings.depth ? static_cast<int>(*settings.depth) + 1 : 0], depths)) {
    settings.depth = *picked == 0 ? std::nullopt : std::optional(static_cast<Depth>(*picked - 1));
  }
  row("light", "Decode sRGB before the chain, and encode it after");
  checkbox("Filter in linear light", settings.linear);
}

}  // namespace

void printed_section(PrintedLines& printed) {
  if (printed.lines().empty()) return;
  ImGui::AlignTextToFramePadding();
  bold_text("Printed by kernels");
  align_right(ImGui::GetFrameHeight());
  if (icon_button(Icon::close, "Clear")) printed.clear();
  for (const std::string& line : printed.lines())
    text(fitted(line, ImGui::GetContentRegionAvail().x), theme::quiet_text);
  rule();
}

void inspect_section(Inspection& inspection, const Chain& chain, const Shown& shown, const Busy& busy,
                     const std::vector<Verdict>& verdicts, Commands& commands) {
  if (!section("Inspect")) return;
  view_buttons(inspection);
  if (inspection.view == View::difference) {
    row("gain", "How much the difference is amplified");
    slider("##gain", inspection.difference_gain, {1, 256}, false, "×");
  }
  if (inspection.view != View::result) comparison_rows(shown.comparer, commands);
  stage_list(inspection, chain, busy.measuring);
  if (shown.info().depth() == Depth::f32) {
    row("exposure", "Brightens or darkens the screen only; right-click resets it");
    slider("##exposure", inspection.exposure_stops, {-10, 10}, false, " EV");
    if (reset_clicked()) inspection.exposure_stops = 0;
    row("mark", "NaN is drawn in magenta, and infinity in cyan");
    checkbox("NaN and infinity", inspection.marks_non_finite);
  }
  display_rows(inspection.range, shown.info());
  row("show");
  checkbox("Pixel values", inspection.pixel_values);
  ImGui::SameLine(0, px(14));
  checkbox("Histogram", inspection.histogram);
  verification(busy.verifying, verdicts, commands);
}

void device_section(Document& document, bool& keep_running, const EngineStatus& engine, Commands& commands) {
  if (!section("Device", engine.device ? engine.device->name : "") || !engine.device) return;
  row("OpenCL", engine.device->platform_name + ", " + engine.device->version);
  wrapped_text(engine.device->name);
  row("OpenGL", gl_string(GL_VERSION));
  wrapped_text(gl_string(GL_RENDERER));

  row("method", "The shape of the kernels' loops (M takes the next)");
  if (const auto picked = pick_automatic("##method", method_names, name(document.method), name(engine.method))) {
    document.method = static_cast<Method>(*picked);
  }
  row("interop", "How the result gets into the texture (I takes the next)");
  if (const auto picked = pick_automatic("##route", route_names, name(engine.wanted_route), name(engine.route))) {
    commands.emplace_back(static_cast<Route>(*picked));
  }
  chain_settings(document.recipe.present.settings);
  row("timing", "Run the chain every frame, even when nothing changes");
  checkbox("Keep running", keep_running);
  for (const auto& [route, problem] : engine.passed_over) {
    wrapped_text(fmt::format("No {}: {}.", name(route), problem), theme::quiet_text);
  }
}

}  // namespace clview::viewer
