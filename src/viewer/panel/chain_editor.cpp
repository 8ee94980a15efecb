#include <fmt/format.h>

#include <utility>

#include "core/filters/filter_table.hpp"
#include "viewer/actions.hpp"
#include "viewer/panel/filter_controls.hpp"
#include "viewer/panel/panel.hpp"
#include "viewer/panel/widgets.hpp"

namespace clview::viewer {
namespace {

enum class Request { none, move_up, move_down, remove };

void add_menu(Lab& lab) {
  if (!ImGui::BeginPopup("add")) return;
  for (const FilterInfo& info : filter_table()) {
    const bool custom = info.name == "custom";
    if (!ImGui::MenuItem(info.name.c_str(), custom ? "Your own OpenCL kernel…" : info.help.c_str())) continue;
    if (custom) {
      toggle_dialog(lab, Dialog::Kind::open);
    } else {
      lab.messages.attempt(Topic::action, [&] { insert_filter(lab.chain(), lab.chain().end(), {.name = info.name}); });
    }
  }
  ImGui::EndPopup();
}

void toolbar(Lab& lab) {
  if (ImGui::Button("Add a filter")) ImGui::OpenPopup("add");
  add_menu(lab);
  align_right(2 * ImGui::GetFrameHeight());
  if (icon_button(Icon::undo, "Undo (Ctrl+Z)", lab.recipe.can_undo())) undo(lab);
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::redo, "Redo (Ctrl+Shift+Z)", lab.recipe.can_redo())) redo(lab);
}

std::string kernel_time(const Lab& lab, int index) {
  std::optional<double> total;
  for (const StageTime& stage : lab.meter.reading().stages) {
    if (stage.filter_index == index) total = total.value_or(0) + stage.device_ms;
  }
  return total ? fmt::format("{:.{}f} ms", *total, *total < 0.1 ? 3 : 2) : "";
}

Request filter_heading(Lab& lab, int index, bool& more) {
  Filter& filter = lab.chain()[index];
  bool active = !filter.bypassed;
  if (checkbox("##active", active)) filter.bypassed = !active;
  tooltip(active ? "Bypass" : "Switch on");

  const std::string time = active ? kernel_time(lab, index) : "";
  const float right_width = text_width(time) + px(4) + 4 * ImGui::GetFrameHeight();
  const std::string title = filter.source ? std::filesystem::path(file_of(filter)).filename().string() : filter.name;
  ImGui::SameLine(0, px(8));
  ImGui::AlignTextToFramePadding();
  bold_text(fitted(title, ImGui::GetContentRegionAvail().x - right_width - px(10)),
            active ? theme::text : theme::quiet_text);
  tooltip(filter.source ? file_of(filter) : filter_info(filter.name).help);
  align_right(right_width);
  text(time, theme::quiet_text);
  tooltip("Kernel time, from OpenCL events");

  Request request = Request::none;
  const auto button = [&](Icon icon, std::string_view help, bool enabled, bool lit = false) {
    ImGui::SameLine(0, icon == Icon::more ? px(4) : 0);
    return icon_button(icon, help, enabled, lit);
  };
  if (button(Icon::more, "More settings", active && has_more_controls(filter), more)) more = !more;
  if (button(Icon::up, "Run earlier", index > 0)) request = Request::move_up;
  if (button(Icon::down, "Run later", index + 1 < std::ssize(lab.chain()))) request = Request::move_down;
  if (button(Icon::close, "Remove", true)) request = Request::remove;
  return request;
}

void carry_out(Request request, Chain& chain, int index) {
  if (request == Request::move_up) std::swap(chain[index], chain[index - 1]);
  if (request == Request::move_down) std::swap(chain[index], chain[index + 1]);
  if (request == Request::remove) chain.erase(chain.begin() + index);
}

}  // namespace

void chain_editor(Lab& lab) {
  Chain& chain = lab.chain();
  std::pair<Request, int> asked{Request::none, 0};
  for (int index = 0; index < std::ssize(chain); ++index) {
    ImGui::PushID(index);
    ImGui::PushID(chain[index].name.c_str());
    const ImGuiID more_id = ImGui::GetID("more");
    bool more = ImGui::GetStateStorage()->GetBool(more_id);
    if (const Request request = filter_heading(lab, index, more); request != Request::none) asked = {request, index};
    ImGui::GetStateStorage()->SetBool(more_id, more);
    if (!chain[index].bypassed) filter_controls(lab, chain[index], more);
    ImGui::PopID();
    ImGui::PopID();
    rule();
  }
  carry_out(asked.first, chain, asked.second);
  toolbar(lab);
}

}  // namespace clview::viewer
