#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "viewer/actions.hpp"
#include "viewer/panel/panel.hpp"
#include "viewer/panel/widgets.hpp"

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

void stage_list(Lab& lab) {
  std::vector<std::string> stages{"the whole chain"};
  for (const Filter& filter : lab.chain()) stages.push_back(fmt::format("{}. {}", stages.size(), filter.name));
  const std::size_t shown = lab.measuring() ? 0 : lab.inspection.last_filter.value_or(-1) + 1;
  row("after", "Show the picture after one stage (Up, Down). A recording always runs the whole chain.");
  ImGui::BeginDisabled(lab.measuring());
  if (const auto picked = pick("##stage", stages[shown < stages.size() ? shown : 0], stages)) {
    lab.inspection.last_filter = *picked == 0 ? std::nullopt : std::optional(static_cast<int>(*picked) - 1);
  }
  ImGui::EndDisabled();
}

void verification(Lab& lab) {
  row("accuracy", "Checks each stage on the device against the float64 reference (V)");
  ImGui::BeginDisabled(lab.background_jobs.verifying());
  if (ImGui::Button(lab.background_jobs.verifying() ? "Verifying…" : "Verify", {ImGui::CalcItemWidth(), 0}))
    verify(lab);
  ImGui::EndDisabled();
  for (const Verdict& verdict : lab.background_jobs.verdicts()) {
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
  row("depth", "Convert before the chain; as float, an edge kernel keeps its sign");
  if (const auto picked = pick("##depth", depths[settings.depth ? static_cast<int>(*settings.depth) + 1 : 0], depths)) {
    settings.depth = *picked == 0 ? std::nullopt : std::optional(static_cast<Depth>(*picked - 1));
  }
  row("light", "Decode sRGB before the chain, and encode it after");
  checkbox("Filter in linear light", settings.linear);
}

}  // namespace

void inspect_section(Lab& lab) {
  if (!section("Inspect")) return;
  Inspection& inspection = lab.inspection;
  view_buttons(inspection);
  if (inspection.view == View::difference) {
    row("gain", "How much the difference is amplified");
    slider("##gain", inspection.difference_gain, {1, 256}, false, "×");
  }
  stage_list(lab);
  if (lab.canvas.result().depth() == Depth::f32) {
    row("exposure", "Brightens or darkens the screen only; right-click resets it");
    slider("##exposure", inspection.exposure_stops, {-10, 10}, false, " EV");
    if (reset_clicked()) inspection.exposure_stops = 0;
  }
  row("show");
  checkbox("Pixel values", inspection.pixel_values);
  ImGui::SameLine(0, px(14));
  checkbox("Histogram", inspection.histogram);
  verification(lab);
}

void device_section(Lab& lab) {
  const Engine& engine = lab.engine;
  if (!section("Device", engine.device().name)) return;
  const Bridge& bridge = engine.bridge();
  row("OpenCL", engine.device().platform_name + ", " + engine.device().version);
  wrapped_text(engine.device().name);
  row("OpenGL", gl_string(GL_VERSION));
  wrapped_text(gl_string(GL_RENDERER));

  row("method", "The shape of the kernels' loops (M takes the next)");
  if (const auto picked = pick_automatic("##method", method_names, name(lab.method), name(engine.method()))) {
    choose_method(lab, static_cast<Method>(*picked));
  }
  row("interop", "How the result gets into the texture (I takes the next)");
  if (const auto picked = pick_automatic("##route", route_names, name(bridge.wanted()), name(bridge.route()))) {
    choose_route(lab, static_cast<Route>(*picked));
  }
  chain_settings(lab.recipe.present.settings);
  row("timing", "Run the chain every frame, even when nothing changes");
  checkbox("Keep running", lab.keep_running);
  for (const auto& [route, problem] : bridge.passed_over()) {
    wrapped_text(fmt::format("No {}: {}.", name(route), problem), theme::quiet_text);
  }
}

}  // namespace clview::viewer
