#include <imgui.h>

#include <algorithm>

#include "viewer/control/shortcuts.hpp"
#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

constexpr float help_width = 650;  // for two columns

void key_row(std::string_view key, std::string_view help) {
  const float left = ImGui::GetCursorPosX();
  text(key, theme::accent);
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + px(96));
  text(help);
}

void key_column(std::span<const ShortcutGroup> groups) {
  for (const ShortcutGroup& group : groups) {
    ImGui::Dummy({0, px(2)});
    bold_text(group.title, theme::quiet_text);
    for (const Shortcut& shortcut : group.shortcuts) {
      if (!shortcut.label.empty()) key_row(shortcut.label, shortcut.help);
    }
  }
}

void help() {
  const auto groups = shortcut_groups();
  const std::size_t half = (groups.size() + 1) / 2;
  ImGui::BeginGroup();
  key_column(groups.first(half));
  ImGui::EndGroup();
  if (ImGui::GetWindowWidth() >= px(help_width - 40)) ImGui::SameLine(0, px(28));
  ImGui::BeginGroup();
  key_column(groups.subspan(half));
  ImGui::Dummy({0, px(2)});
  bold_text("Mouse", theme::quiet_text);
  key_row("Wheel, drag", "Zoom and pan");
  key_row("Click", "Type into any number");
  key_row("Right-click", "Reset a slider");
  ImGui::EndGroup();
}

}  // namespace

void dialogs(Dialog& dialog, Commands& commands, ImVec2 centre) {
  const Dialog::Kind kind = dialog.kind;
  if (kind == Dialog::Kind::none) return;
  const char* title =
      std::array{"", "Keys", "Open", "Compare with", "Save the picture as"}.at(static_cast<std::size_t>(kind));
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min(px(kind == Dialog::Kind::help ? help_width : 520), screen.x);
  ImGui::SetNextWindowPos({std::min(centre.x, screen.x - width / 2), centre.y}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(14)});
  ImGui::Begin(title, nullptr,
               (fixed_window & ~ImGuiWindowFlags_NoFocusOnAppearing) | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar(3);

  ImGui::AlignTextToFramePadding();
  bold_text(title);
  align_right(ImGui::GetFrameHeight());
  const bool closed = icon_button(Icon::close, "Close (Esc)");
  kind == Dialog::Kind::help ? help() : file_dialog(dialog, commands);
  if (closed) dialog = {};
  ImGui::End();
}

}  // namespace clview::viewer
