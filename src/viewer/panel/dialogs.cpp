#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <tuple>

#include "viewer/control/shortcuts.hpp"
#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

namespace fs = std::filesystem;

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

// Returns whether Enter was pressed.
bool path_field(Dialog& dialog, const char* hint) {
  // The caret goes to the end, so that typing carries on from a folder that was clicked.
  const auto caret_to_end = [](ImGuiInputTextCallbackData* field) {
    if (std::exchange(*static_cast<bool*>(field->UserData), false) && std::string_view(field->Buf).ends_with('/')) {
      field->CursorPos = field->SelectionStart = field->SelectionEnd = field->BufTextLen;
    }
    return 0;
  };
  if (dialog.wants_focus) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  const bool entered = ImGui::InputTextWithHint(
      "##path", hint, &dialog.text, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways,
      caret_to_end, &dialog.wants_focus);
  dialog.wants_focus = dialog.wants_focus || entered;
  return entered;
}

std::vector<Dialog::Entry> list_folder(const fs::path& folder) {
  std::vector<Dialog::Entry> entries{{"..", true}};
  std::error_code failed;
  for (fs::directory_iterator entry(folder / ".", failed), end; entry != end; entry.increment(failed)) {
    const std::string name = entry->path().filename().string();
    if (!name.starts_with('.')) entries.push_back({name, entry->is_directory(failed)});
  }
  std::sort(entries.begin() + 1, entries.end(), [](const Dialog::Entry& a, const Dialog::Entry& b) {
    return std::tie(b.folder, a.name) < std::tie(a.folder, b.name);
  });
  return entries;
}

// What the typed folder holds, narrowed by the name typed so far. Returns the one that was clicked.
std::optional<fs::path> folder_list(Dialog& dialog) {
  const fs::path typed = dialog.text;
  const fs::path folder = typed.parent_path();
  if (std::exchange(dialog.listed_folder, folder) != folder) dialog.entries = list_folder(folder);
  const std::string prefix = typed.filename().string();

  std::optional<fs::path> clicked;
  if (ImGui::BeginChild("entries", {0, px(300)})) {
    for (const auto& [name, is_folder] : dialog.entries) {
      if (!name.starts_with(prefix)) continue;
      const ImVec2 line = ImGui::GetCursorScreenPos();
      ImGui::PushID(name.c_str());
      if (ImGui::Selectable("##entry")) clicked = (folder / name).lexically_normal();
      ImGui::PopID();
      if (!ImGui::IsItemVisible()) continue;
      draw_text(line, fitted(is_folder ? name + "/" : name, ImGui::GetContentRegionAvail().x),
                is_folder ? theme::accent : theme::text);
    }
  }
  ImGui::EndChild();
  return clicked;
}

void open(Dialog& dialog, Commands& commands) {
  const bool compares = dialog.kind == Dialog::Kind::compare;
  const bool entered =
      path_field(dialog, compares ? "An image" : "An image, a .cl file, a weights file or a chain file");
  const std::optional<fs::path> clicked = folder_list(dialog);
  if (!clicked && (!entered || dialog.text.empty())) return;

  const fs::path chosen = clicked.value_or(dialog.text);
  if (std::error_code unknown; is_directory(chosen, unknown)) {
    dialog.text = chosen == "." ? "" : (chosen / "").string();
    dialog.wants_focus = true;
  } else {
    commands.push_back(compares ? Command(CompareWithFile{chosen}) : OpenFiles{{chosen}});
    dialog = {};
  }
}

void save(Dialog& dialog, Commands& commands) {
  const bool entered = path_field(dialog, "A new file's name");
  ImGui::AlignTextToFramePadding();
  text("The extension chooses the format. No file is ever replaced.", theme::quiet_text);
  align_right(px(60));
  if (ImGui::Button("Save", {px(60), 0}) || entered) commands.emplace_back(SavePictureAs{dialog.text});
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
  if (kind == Dialog::Kind::help) help();
  if (kind == Dialog::Kind::open || kind == Dialog::Kind::compare) open(dialog, commands);
  if (kind == Dialog::Kind::save) save(dialog, commands);
  if (closed) dialog = {};
  ImGui::End();
}

}  // namespace clview::viewer
