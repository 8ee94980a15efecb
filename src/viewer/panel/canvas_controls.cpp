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

Point in_framebuffer(ImVec2 position) {
  const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
  return {position.x * density.x, position.y * density.y};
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

void pan_and_zoom(Viewport& viewport, ImVec2 start, ImVec2 end) {
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetCursorScreenPos(start);
  ImGui::InvisibleButton("picture", {end.x - start.x, end.y - start.y},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  const bool moved = io.MouseDelta.x != 0 || io.MouseDelta.y != 0;
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && moved) viewport.pan(in_framebuffer(io.MouseDelta));
  if (ImGui::IsWindowHovered() && io.MouseWheel != 0) {
    viewport.zoom_to(viewport.zoom() * std::pow(wheel_zoom, io.MouseWheel), in_framebuffer(io.MousePos));
  }
}

// Anything that makes the picture other than the plain result is named, since the panel may be hidden.
void status_badges(const Inspection& inspection, const Chain& chain, const Shown& shown, const Busy& busy,
                   ImVec2 corner) {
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
  if (inspection.marks_non_finite && shown.info().depth() == Depth::f32) add("NaN is magenta, infinity cyan");
  if (inspection.last_filter && shown.result != nullptr) {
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

void canvas_controls(ViewState& view, const Chain& chain, bool takes_mouse, const Shown& shown, const Busy& busy,
                     ImVec2 start, ImVec2 end) {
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
    if (inspection.view == View::split && !inspection.original_held && shown.result != nullptr)
      divider(inspection, shown.comparer, start, end);
    pan_and_zoom(view.viewport, start, end);

    const float margin = px(12);
    status_badges(inspection, chain, shown, busy, {start.x + margin, start.y + margin});
    ImVec2 corner{end.x - margin, start.y + margin};
    if (inspection.histogram && shown.result != nullptr)
      corner.y += histogram_readout(corner, shown.result->histogram) + px(6);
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
