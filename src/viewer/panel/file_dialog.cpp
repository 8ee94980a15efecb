// Open, Compare and Save: a name to type, over the folder's list, which the arrow keys go through.
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "core/parse/text.hpp"
#include "system/error.hpp"
#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

namespace fs = std::filesystem;

void list_entries(Dialog& dialog, const fs::path& folder) {
  dialog.entries = {{"..", true}};
  dialog.listing_problem.clear();
  try {
    for (std::error_code unknown; const fs::directory_entry& entry : list_folder(folder)) {
      const bool opens =
          entry.is_regular_file(unknown) &&
          (is_of_a_readable_type(entry) || (dialog.kind == Dialog::Kind::open && is_for_the_chain(entry)));
      if (opens || entry.is_directory(unknown)) dialog.entries.push_back({entry.path().filename().string(), !opens});
    }
  } catch (const Error& error) {
    dialog.listing_problem = error.what();
  }
  std::ranges::stable_sort(dialog.entries, std::greater(), &Dialog::Entry::folder);
}

// The end of a path says more than its start.
std::string tail_that_fits(std::string path, float width) {
  while (text_width(path) > width && path.find('/', 4) != npos) path = "…" + path.substr(path.find('/', 4));
  return fitted(path, width);
}

struct FieldKeys {
  bool entered = false;
  int step = 0;
};

FieldKeys name_field(Dialog& dialog, const char* hint) {
  const auto note_arrow = [](ImGuiInputTextCallbackData* field) {
    static_cast<FieldKeys*>(field->UserData)->step += field->EventKey == ImGuiKey_UpArrow ? -1 : 1;
    return 0;
  };
  FieldKeys keys;
  if (std::exchange(dialog.wants_focus, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  keys.entered = ImGui::InputTextWithHint("##name", hint, &dialog.text,
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory,
                                          note_arrow, &keys);
  if (ImGui::IsItemEdited() && !keys.entered) dialog.selected = -1;
  dialog.wants_focus = keys.entered;
  return keys;
}

// Returns the entry that was clicked, or entered while it was selected.
const Dialog::Entry* entry_list(Dialog& dialog, const std::string& wanted, FieldKeys keys) {
  std::vector<const Dialog::Entry*> shown;
  for (const Dialog::Entry& entry : dialog.entries) {
    if (wanted.empty() || lower_case(entry.name).contains(wanted)) shown.push_back(&entry);
  }
  dialog.selected = std::clamp(dialog.selected + keys.step, -1, static_cast<int>(shown.size()) - 1);
  const Dialog::Entry* chosen = keys.entered && dialog.selected >= 0 ? shown[dialog.selected] : nullptr;
  if (ImGui::BeginChild("entries", {0, std::clamp(ImGui::GetIO().DisplaySize.y - px(200), px(60), px(300))})) {
    for (int index = 0; index < std::ssize(shown); ++index) {
      const ImVec2 line = ImGui::GetCursorScreenPos();
      ImGui::PushID(index);
      if (ImGui::Selectable("##entry", index == dialog.selected)) chosen = shown[index];
      ImGui::PopID();
      if (keys.step != 0 && index == dialog.selected) ImGui::SetScrollHereY();
      if (!ImGui::IsItemVisible()) continue;
      const auto& [name, is_folder] = *shown[index];
      draw_text(line, fitted(is_folder ? name + "/" : name, ImGui::GetContentRegionAvail().x),
                is_folder ? theme::accent : theme::text);
    }
    wrapped_text(dialog.listing_problem, theme::bad);
  }
  ImGui::EndChild();
  return chosen;
}

bool takes_quality(const fs::path& name) try { return output_format(name).takes_quality; } catch (const Error&) {
  return false;  // it is still being typed
}

// Returns whether Save was pressed.
bool save_options(Dialog& dialog) {
  if (takes_quality(dialog.text)) {
    double quality = dialog.quality.value_or(default_quality);
    row("quality", "Tab comes here. In WebP, 100 is lossless");
    if (slider("##quality", quality, {1, 100}, true))
      dialog.quality = static_cast<int>(std::clamp(quality, 1.0, 100.0));
    dialog.wants_focus = dialog.wants_focus || ImGui::IsItemDeactivated();
  }
  ImGui::AlignTextToFramePadding();
  text(fitted("The extension chooses the format. No file is ever replaced.", ImGui::GetContentRegionAvail().x - px(66)),
       theme::quiet_text);
  align_right(px(60));
  return ImGui::Button("Save", {px(60), 0});
}

}  // namespace

void file_dialog(Dialog& dialog, Commands& commands) {
  const bool saves = dialog.kind == Dialog::Kind::save;
  const bool compares = dialog.kind == Dialog::Kind::compare;
  text(tail_that_fits(dialog.folder.string(), ImGui::GetContentRegionAvail().x), theme::quiet_text);
  const FieldKeys keys = name_field(dialog, saves      ? "A new file's name"
                                            : compares ? "An image"
                                                       : "An image, a .cl file, a weights file or a chain file");
  const fs::path typed = dialog.folder / dialog.text;
  if (std::exchange(dialog.listed_folder, typed.parent_path()) != typed.parent_path())
    list_entries(dialog, typed.parent_path());
  const Dialog::Entry* entry = entry_list(dialog, saves ? "" : lower_case(typed.filename().string()), keys);
  const bool pressed = saves && save_options(dialog);
  if (entry == nullptr && !((keys.entered || pressed) && !dialog.text.empty())) return;

  const fs::path chosen = entry != nullptr ? typed.parent_path() / entry->name : typed;
  dialog.wants_focus = true;
  dialog.selected = -1;
  std::error_code unknown;
  if (is_directory(chosen, unknown)) {
    dialog.folder = weakly_canonical(chosen / ".", unknown);
    dialog.text = saves && entry != nullptr ? typed.filename().string() : "";
    return;
  }
  // Below the current folder, a short path keeps messages and the copied command short.
  const fs::path near = chosen.lexically_relative(fs::current_path(unknown));
  const fs::path path = near.empty() || *near.begin() == ".." ? chosen : near;
  if (!saves) {
    commands.push_back(compares ? Command(CompareWithFile{path}) : OpenFiles{{path}});
    dialog = {};
  } else if (entry != nullptr) {
    dialog.text = entry->name;
  } else {
    commands.emplace_back(SavePictureAs{path, dialog.quality});
  }
}

}  // namespace clview::viewer
