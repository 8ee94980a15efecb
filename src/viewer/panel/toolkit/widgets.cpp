#include "viewer/panel/toolkit/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "core/parse/text.hpp"
#include "viewer/panel/toolkit/gui.hpp"

namespace clview::viewer {
namespace {

using theme::rgb;

constexpr float label_width = 76;

// Draws lines through points that are in design lengths from the centre.
void stroke(ImVec2 centre, std::initializer_list<ImVec2> points, ImU32 colour) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const ImVec2& point : points) list->PathLineTo({centre.x + px(point.x), centre.y + px(point.y)});
  list->PathStroke(colour, 0, px(1.5F));
}

void draw_icon(Icon icon, ImVec2 centre, ImU32 colour) {
  const float way = icon == Icon::up || icon == Icon::undo ? -1 : 1;
  switch (icon) {
    case Icon::up:
    case Icon::down:
      stroke(centre, {{-4, way}, {0, 5 * way}, {4, way}}, colour);
      stroke(centre, {{0, -5 * way}, {0, 5 * way}}, colour);
      break;
    case Icon::close:
      stroke(centre, {{-4, -4}, {4, 4}}, colour);
      stroke(centre, {{-4, 4}, {4, -4}}, colour);
      break;
    case Icon::more:
      for (const float x : {-5.0F, 0.0F, 5.0F}) {
        ImGui::GetWindowDrawList()->AddCircleFilled({centre.x + px(x), centre.y}, px(1.4F), colour, 8);
      }
      break;
    case Icon::undo:
    case Icon::redo:
      stroke(centre, {{2 * way, -6}, {5.5F * way, -2.5F}, {2 * way, 1}}, colour);
      stroke(centre,
             {{5 * way, -2.5F},
              {-2 * way, -2.5F},
              {-4.5F * way, -1},
              {-5.2F * way, 1.2F},
              {-4.5F * way, 3.5F},
              {-2 * way, 5},
              {way, 5}},
             colour);
      break;
  }
}

}  // namespace

float px(float length) { return length * ImGui::GetFontSize() / theme::font_size; }

void text(std::string_view words, unsigned colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, rgb(colour));
  ImGui::TextUnformatted(words.empty() ? "" : words.data(), words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopStyleColor();
}

void bold_text(std::string_view words, unsigned colour) {
  push_bold_font();
  text(words, colour);
  ImGui::PopFont();
}

void wrapped_text(std::string_view words, unsigned colour) {
  ImGui::PushTextWrapPos();
  text(words, colour);
  ImGui::PopTextWrapPos();
}

float text_width(std::string_view words) {
  return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

void draw_text(ImVec2 position, std::string_view words, unsigned colour) {
  if (words.empty()) return;
  ImGui::GetWindowDrawList()->AddText(position, rgb(colour), words.data(), words.data() + words.size());
}

std::string fitted(std::string_view words, float width) {
  const std::string line = replace_all(words, "\n", " ");
  words = line;
  if (text_width(words) <= width) return std::string(words);
  words = words.substr(0, 400);
  const auto continues_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80; };
  while (!words.empty() && text_width(words) > width - text_width("…")) {
    while (words.size() > 1 && continues_character(words.back())) words.remove_suffix(1);
    words.remove_suffix(1);
  }
  return std::string(words) + "…";
}

void tooltip(std::string_view words) {
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(380));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

void row(std::string_view label, std::string_view help) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(fitted(label, px(label_width - 2)), theme::quiet_text);
  tooltip(help);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + px(label_width));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

bool checkbox(const char* id, bool& on) {
  const float side = std::round(px(16));
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const std::string_view label = id[0] == '#' ? "" : id;
  const float label_room = label.empty() ? 0 : px(7) + text_width(label);
  const bool pressed = ImGui::InvisibleButton(id, {side + label_room, ImGui::GetFrameHeight()});
  if (pressed) on = !on;

  const float top = std::round(start.y + (ImGui::GetFrameHeight() - side) / 2);
  const unsigned off_colour = ImGui::IsItemHovered() ? theme::field_active : theme::field_hovered;
  ImGui::GetWindowDrawList()->AddRectFilled({start.x, top}, {start.x + side, top + side},
                                            rgb(on ? theme::accent : off_colour), px(4));
  if (on) stroke({start.x + side / 2, top + side / 2}, {{-4, 0}, {-1, 3}, {4, -3}}, rgb(theme::panel));
  draw_text({start.x + side + px(7), start.y + ImGui::GetStyle().FramePadding.y}, label);
  return pressed;
}

std::optional<std::size_t> pick(const char* id, std::string_view shown, const std::vector<std::string>& choices) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float width = ImGui::CalcItemWidth();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const auto flags = ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge;

  std::optional<std::size_t> picked;
  if (ImGui::BeginCombo(id, nullptr, flags)) {
    for (std::size_t index = 0; index < choices.size(); ++index) {
      const ImVec2 line = ImGui::GetCursorScreenPos();
      ImGui::PushID(static_cast<int>(index));
      if (ImGui::Selectable("##choice", choices[index] == shown)) picked = index;
      ImGui::PopID();
      draw_text(line, choices[index]);
    }
    ImGui::EndCombo();
  }
  draw_text({start.x + padding.x, start.y + padding.y}, fitted(shown, width - px(30)));
  stroke({start.x + width - px(13), start.y + ImGui::GetFrameHeight() / 2}, {{-4, -2}, {0, 2}, {4, -2}},
         rgb(theme::quiet_text));
  return picked;
}

bool toggle_button(const char* label, bool on, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, rgb(on ? theme::muted_accent : theme::field));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, rgb(on ? theme::muted_accent : theme::field_hovered));
  const bool pressed = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(2);
  return pressed;
}

bool icon_button(Icon icon, std::string_view help, bool enabled, bool lit) {
  const float side = ImGui::GetFrameHeight();
  const ImVec2 start = ImGui::GetCursorScreenPos();
  ImGui::PushID(static_cast<int>(icon));
  ImGui::PushStyleColor(ImGuiCol_Button, 0U);
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button("##icon", {side, side});
  ImGui::EndDisabled();
  ImGui::PopStyleColor();
  ImGui::PopID();
  const unsigned colour = ImGui::IsItemHovered() ? theme::text : theme::quiet_text;
  draw_icon(icon, {start.x + side / 2, start.y + side / 2}, rgb(lit ? theme::accent : colour, enabled ? 1 : 0.3F));
  tooltip(help);
  return pressed;
}

bool section(const char* title, std::string_view summary) {
  rule();
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
  const ImGuiID id = ImGui::GetID(title);
  bool open = ImGui::GetStateStorage()->GetBool(id);
  if (ImGui::InvisibleButton(title, {std::max(size.x, 1.0F), size.y})) {
    open = !open;
    ImGui::GetStateStorage()->SetBool(id, open);
    if (open) ImGui::SetScrollHereY(0);
  }
  const unsigned colour = open || ImGui::IsItemHovered() ? theme::text : theme::quiet_text;
  const ImVec2 centre{start.x + px(7), start.y + size.y / 2};
  if (open) {
    stroke(centre, {{-4, -2}, {0, 2}, {4, -2}}, rgb(colour));
  } else {
    stroke(centre, {{-2, -4}, {2, 0}, {-2, 4}}, rgb(colour));
  }
  push_bold_font();
  draw_text({start.x + px(21), start.y + ImGui::GetStyle().FramePadding.y}, title, colour);
  ImGui::PopFont();
  const ImVec2 beside{start.x + px(label_width), start.y + ImGui::GetStyle().FramePadding.y};
  if (!open) draw_text(beside, fitted(summary, size.x - px(label_width)), theme::quiet_text);
  return open;
}

void rule() {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float y = std::round(start.y + px(2));
  ImGui::GetWindowDrawList()->AddRectFilled(
      {start.x, y}, {start.x + ImGui::GetContentRegionAvail().x, y + std::round(px(1))}, rgb(theme::field));
  ImGui::Dummy({0, std::round(px(4))});
}

}  // namespace clview::viewer
