#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "viewer/panel/panel.hpp"
#include "viewer/panel/readouts.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

using theme::rgb;

constexpr double wheel_zoom = 1.25;

// Light lines with a dark edge, so that they show on any picture.
void guide_grid(ImVec2 start, ImVec2 end) {
  const float pitch = std::round(px(60));
  const ImVec2 centre{std::round((start.x + end.x) / 2), std::round((start.y + end.y) / 2)};
  const auto lines = static_cast<int>(std::max(end.x - start.x, end.y - start.y) / pitch / 2);
  for (const auto& [colour, shift] : {std::pair(theme::rgb(0, 0.35F), 1.0F), {theme::rgb(0xffffff, 0.5F), 0.0F}}) {
    for (int line = -lines; line <= lines; ++line) {
      const float offset = pitch * static_cast<float>(line) + shift;
      ImGui::GetWindowDrawList()->AddRectFilled({centre.x + offset, start.y}, {centre.x + offset + 1, end.y}, colour);
      ImGui::GetWindowDrawList()->AddRectFilled({start.x, centre.y + offset}, {end.x, centre.y + offset + 1}, colour);
    }
  }
}

void divider(Inspection& inspection, const Comparer& comparer, ImVec2 start, ImVec2 end) {
  const float width = end.x - start.x;
  const float reach = px(10);
  const auto position = [&] { return std::round(start.x + width * static_cast<float>(inspection.split)); };
  ImGui::SetCursorScreenPos({position() - reach, start.y});
  ImGui::InvisibleButton("divider", {2 * reach, end.y - start.y});
  if (ImGui::IsItemActive()) inspection.split = std::clamp((ImGui::GetMousePos().x - start.x) / width, 0.0F, 1.0F);
  const bool hovered = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

  const float x = position();
  const float y = (start.y + end.y) / 2;
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled({x - px(1), start.y}, {x + px(1), end.y}, rgb(theme::text));
  list->AddCircleFilled({x, y}, px(12), rgb(hovered ? theme::accent : theme::text));
  for (const float way : {-1.0F, 1.0F}) {
    list->AddTriangleFilled({x + way * px(8), y}, {x + way * px(2), y + way * px(5)},
                            {x + way * px(2), y - way * px(5)}, rgb(theme::panel));
  }
  badge({x - px(8), start.y + px(12)}, 1, comparer.chosen() ? comparer.title() : "Before");
  badge({x + px(8), start.y + px(12)}, 0, "After");
}

void pan_and_zoom(Viewport& viewport, bool left_button_pans, ImVec2 start, ImVec2 end) {
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetCursorScreenPos(start);
  ImGui::InvisibleButton("picture", {end.x - start.x, end.y - start.y},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  const bool moved =
      (io.MouseDelta.x != 0 || io.MouseDelta.y != 0) && (left_button_pans || !io.MouseDown[ImGuiMouseButton_Left]);
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && moved) viewport.pan(in_framebuffer(io.MouseDelta));
  if (ImGui::IsWindowHovered() && io.MouseWheel != 0) {
    viewport.zoom_to(viewport.zoom() * std::pow(wheel_zoom, io.MouseWheel), in_framebuffer(io.MousePos));
  }
}

// Anything that makes the picture other than the plain result is named, since the panel may be hidden.
void status_badges(const ViewState& view, const Chain& chain, const Shown& shown, const Busy& busy, ImVec2 corner) {
  const Inspection& inspection = view.inspection;
  const auto add = [&](const std::string& words, unsigned colour = theme::text) {
    corner.y += badge(corner, 0, words, colour) + px(4);
  };
  if (busy.recorded_seconds) add(fmt::format("Recording  {:.0f} s", std::floor(*busy.recorded_seconds)), theme::bad);
  const bool original = inspection.original_held || shown.result == nullptr;
  if (original) add("Original");
  if (inspection.view == View::difference && !original) {
    const std::string from = shown.comparer.chosen() ? " from " + shown.comparer.title() : "";
    add(fmt::format("Difference{} × {:.3g}", from, inspection.difference_gain));
  } else if (inspection.exposure_stops != 0 && shown.info().depth() == Depth::f32) {
    add(fmt::format("Exposure {:+.3g} EV", inspection.exposure_stops));
  }
  if (busy.has_hidden_problem) add("This is the last good picture", theme::bad);
  const DisplayRange& range = inspection.range;
  if (range.channel != ShownChannel::all)
    add(fmt::format("{} alone", std::array{"", "Red", "Green", "Blue", "Alpha"}[static_cast<int>(range.channel)]));
  if (range.map != ColourMap::none) {
    corner.y += map_legend(corner, range, shown.info().depth()) + px(4);
  } else if (!range.full() && !view.panel_visible) {
    add(describe_range(range, shown.info().depth()));
  }
  if (inspection.marks_non_finite && shown.info().depth() == Depth::f32) add("NaN is magenta, infinity cyan");
  if (inspection.last_filter && !view.crop_tool && shown.result != nullptr) {
    const Chain& ran = shown.result->chain;
    if (!ran.empty() && ran.size() < chain.size()) add(fmt::format("After {}. {}", ran.size(), ran.back().name));
  }
  if (busy.awaiting_stream) add("Waiting for frames…", theme::quiet_text);
  if (busy.loading) add("Loading…", theme::quiet_text);
  if (busy.engine) add(*busy.engine, theme::accent);
  if (busy.saving) add("Saving…", theme::quiet_text);
  if (busy.verifying) add("Verifying…", theme::quiet_text);
}

}  // namespace

void canvas_controls(ViewState& view, Chain& chain, bool takes_mouse, const Shown& shown, const Busy& busy,
                     ImVec2 start, ImVec2 end) {
  // An undo or an edit may have taken its filter away.
  std::optional<CropTool>& tool = view.crop_tool;
  if (tool && (tool->filter >= chain.size() || chain[tool->filter].name != "crop" || chain[tool->filter].bypassed ||
               busy.measuring))
    tool.reset();
  const Point from = in_framebuffer(start);
  const Point to = in_framebuffer(end);
  view.viewport.frame({from.x, from.y, to.x - from.x, to.y - from.y}, shown.info().size);
  if (end.x - start.x < 1 || end.y - start.y < 1) return;

  ImGui::SetNextWindowPos(start);
  ImGui::SetNextWindowSize({end.x - start.x, end.y - start.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  const bool visible = ImGui::Begin("canvas", nullptr, backdrop_window);
  ImGui::PopStyleVar();
  if (visible) {
    Inspection& inspection = view.inspection;
    // Whatever takes the mouse comes before the picture, which takes the rest. It is drawn over that all the same.
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->ChannelsSplit(2);
    list->ChannelsSetCurrent(1);
    const float margin = px(12);
    ImVec2 corner{end.x - margin, start.y + margin};
    if (inspection.view == View::split && !inspection.original_held && shown.result != nullptr)
      divider(inspection, shown.comparer, start, end);
    if (inspection.histogram && shown.result != nullptr && shown.result->survey)
      corner.y += histogram_readout(corner, *shown.result->survey, shown.info(), inspection.range) + px(6);
    list->ChannelsSetCurrent(0);
    pan_and_zoom(view.viewport, !view.crop_tool, start, end);
    if (view.crop_tool && shown.result != nullptr && shown.result->chain.size() == view.crop_tool->filter) {
      const Size kept =
          crop_overlay(*view.crop_tool, chain[view.crop_tool->filter], view.viewport, shown.info().size).size;
      badge({(start.x + end.x) / 2, start.y + margin}, 0.5F,
            fmt::format("Drag to crop: {} × {}. Enter ends it", kept.width, kept.height));
    }
    if (inspection.guides) guide_grid(start, end);
    list->ChannelsMerge();
    status_badges(view, chain, shown, busy, {start.x + margin, start.y + margin});
    const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    const auto cursor = hovered ? std::optional(in_framebuffer(ImGui::GetMousePos())) : std::nullopt;
    if (inspection.pixel_values) pixel_readout(corner, shown, view.viewport, cursor);
    if (takes_mouse) {
      const auto at = cursor ? view.viewport.pixel_at(*cursor, shown.info().size) : std::nullopt;
      view.playback.point_at(at ? std::array{1.0 * at->x, 1.0 * at->y} : FrameClock{}.mouse);
    }
  }
  ImGui::End();
}

}  // namespace clview::viewer
