#include <algorithm>

#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

// Left, top, right and bottom, in the picture's pixels.
using Edges = std::array<int, 4>;

Edges edges_of(const Rectangle& kept) {
  return {kept.left, kept.top, kept.left + kept.size.width, kept.top + kept.size.height};
}

// As much of it as lies in the picture, and at least a pixel.
Rectangle rectangle_within(Edges edges, Size picture) {
  const int left = std::clamp(std::min(edges[0], edges[2]), 0, picture.width - 1);
  const int top = std::clamp(std::min(edges[1], edges[3]), 0, picture.height - 1);
  return {left,
          top,
          {std::clamp(std::max(edges[0], edges[2]), left + 1, picture.width) - left,
           std::clamp(std::max(edges[1], edges[3]), top + 1, picture.height) - top}};
}

// The edges near the cursor, or inside the rectangle all four.
std::array<bool, 4> edges_at(ImVec2 cursor, ImVec2 start, ImVec2 end, bool can_move) {
  const float reach = px(8);
  if (cursor.x < start.x - reach || cursor.y < start.y - reach || cursor.x > end.x + reach || cursor.y > end.y + reach)
    return {};
  const bool right = cursor.x > end.x - reach;
  const bool bottom = cursor.y > end.y - reach;
  const std::array near{!right && cursor.x < start.x + reach, !bottom && cursor.y < start.y + reach, right, bottom};
  return can_move && !std::ranges::contains(near, true) ? std::array{true, true, true, true} : near;
}

ImGuiMouseCursor cursor_for(const std::array<bool, 4>& edges) {
  const auto count = std::ranges::count(edges, true);
  if (count == 1) return edges[0] || edges[2] ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS;
  return count > 0 ? ImGuiMouseCursor_Hand : ImGuiMouseCursor_Arrow;
}

Rectangle dragged(const CropTool& tool, double zoom, Size picture) {
  const Point distance = in_framebuffer(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0));
  std::array by{static_cast<int>(std::lround(distance.x / zoom)), static_cast<int>(std::lround(distance.y / zoom))};
  Edges edges = edges_of(tool.before_drag);
  if (std::ranges::count(tool.dragged_edges, true) == 4)
    by = {std::clamp(by[0], -edges[0], picture.width - edges[2]),
          std::clamp(by[1], -edges[1], picture.height - edges[3])};
  for (std::size_t edge = 0; edge < edges.size(); ++edge) edges[edge] += tool.dragged_edges[edge] ? by[edge % 2] : 0;
  return rectangle_within(edges, picture);
}

void draw_crop(ImVec2 start, ImVec2 end) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 first = ImGui::GetItemRectMin();
  const ImVec2 last = ImGui::GetItemRectMax();
  for (const auto& [from, to] : {std::pair(first, ImVec2{last.x, start.y}),
                                 {{first.x, end.y}, last},
                                 {{first.x, start.y}, {start.x, end.y}},
                                 {{end.x, start.y}, {last.x, end.y}}})
    list->AddRectFilled(from, to, theme::rgb(0, 0.6F));
  list->AddRect(start, end, theme::rgb(theme::text), 0, 0, px(1));
  for (const float x : {start.x, end.x}) {
    for (const float y : {start.y, end.y})
      list->AddRectFilled({x - px(4), y - px(4)}, {x + px(4), y + px(4)}, theme::rgb(theme::accent));
  }
}

}  // namespace

Rectangle crop_overlay(CropTool& tool, Filter& crop, const Viewport& viewport, Size picture) {
  const Area placed = viewport.place(picture);
  const double zoom = viewport.zoom();
  const auto corner = [&](int x, int y) {
    return on_screen({std::round(placed.left + x * zoom), std::round(placed.top + y * zoom)});
  };
  Rectangle kept = rectangle_within(edges_of(std::get<Crop>(resolve(crop)).rectangle_in(picture)), picture);
  Edges edges = edges_of(kept);
  const auto under_cursor =
      edges_at(ImGui::GetMousePos(), corner(edges[0], edges[1]), corner(edges[2], edges[3]), kept.size != picture);
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(cursor_for(under_cursor));
  if (ImGui::IsItemClicked() && std::ranges::contains(under_cursor, true)) {
    tool = {tool.filter, kept, under_cursor};
  } else if (ImGui::IsItemClicked()) {
    const Point at = in_framebuffer(ImGui::GetMousePos());
    tool = {tool.filter,
            {static_cast<int>(std::lround((at.x - placed.left) / zoom)),
             static_cast<int>(std::lround((at.y - placed.top) / zoom))},
            {false, false, true, true}};
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    set_crop(crop, kept = dragged(tool, zoom, picture));
    edges = edges_of(kept);
  }
  draw_crop(corner(edges[0], edges[1]), corner(edges[2], edges[3]));
  return kept;
}

}  // namespace clview::viewer
