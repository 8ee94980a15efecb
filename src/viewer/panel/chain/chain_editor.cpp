#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/filters/filter_table.hpp"
#include "viewer/document/example_kernels.hpp"
#include "viewer/panel/chain/filter_controls.hpp"
#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

enum class Request { none, move_up, move_down, remove };

void add_menu(Chain& chain, Messages& messages, Commands& commands) {
  if (!ImGui::BeginPopup("add")) return;
  for (const FilterInfo& info : filter_table()) {
    const bool custom = info.name == "custom";
    if (!ImGui::MenuItem(info.name.c_str(), custom ? "Your own OpenCL kernel…" : info.help.c_str())) continue;
    if (custom) {
      commands.emplace_back(Action::ask_to_open);
    } else {
      messages.attempt(Topic::action, [&] { insert_filter(chain, chain.end(), {.name = info.name}); });
    }
  }
  ImGui::Separator();
  if (ImGui::MenuItem("New kernel", "Writes a template here, and runs it")) commands.emplace_back(AddKernel{});
  if (ImGui::BeginMenu("Example kernels")) {
    for (const std::string& name : example_kernels()) {
      if (ImGui::MenuItem(name.c_str())) commands.emplace_back(AddKernel{name});
      tooltip("Copies it to this folder, so that you can edit it");
    }
    ImGui::EndMenu();
  }
  ImGui::EndPopup();
}

void toolbar(Document& document, Messages& messages, Commands& commands) {
  if (ImGui::Button("Add a filter")) ImGui::OpenPopup("add");
  add_menu(document.chain(), messages, commands);
  align_right(2 * ImGui::GetFrameHeight());
  if (icon_button(Icon::undo, "Undo (Ctrl+Z)", document.recipe.can_undo())) commands.emplace_back(Action::undo);
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::redo, "Redo (Ctrl+Shift+Z)", document.recipe.can_redo())) commands.emplace_back(Action::redo);
}

std::string kernel_time(const StageTime* stage) {
  if (stage == nullptr) return "";
  return stage->fused ? "fused" : fmt::format("{:.{}f} ms", stage->device_ms, stage->device_ms < 0.1 ? 3 : 2);
}

Request filter_heading(Chain& chain, int index, const StageTime* stage, const CustomInterface* kernel, bool& more) {
  Filter& filter = chain[index];
  bool active = !filter.bypassed;
  if (checkbox("##active", active)) filter.bypassed = !active;
  tooltip(active ? "Bypass" : "Switch on");

  const std::string time = active ? kernel_time(stage) : "";
  const float right_width = text_width(time) + px(4) + 4 * ImGui::GetFrameHeight();
  ImGui::SameLine(0, px(8));
  ImGui::AlignTextToFramePadding();
  bold_text(fitted(kernel != nullptr ? kernel->chosen : title_of(filter),
                   ImGui::GetContentRegionAvail().x - right_width - px(10)),
            active ? theme::text : theme::quiet_text);
  tooltip(filter.source ? file_of(filter) : filter_info(filter.name).help);
  align_right(right_width);
  text(time, theme::quiet_text);
  tooltip(stage != nullptr && stage->fused ? "It runs inside the pass beside it, and has no time of its own"
                                           : "Kernel time, from OpenCL events");

  Request request = Request::none;
  const auto button = [&](Icon icon, std::string_view help, bool enabled, bool lit = false) {
    ImGui::SameLine(0, icon == Icon::more ? px(4) : 0);
    return icon_button(icon, help, enabled, lit);
  };
  if (button(Icon::more, "More settings", active && has_more_controls(filter), more)) more = !more;
  if (button(Icon::up, "Run earlier", index > 0)) request = Request::move_up;
  if (button(Icon::down, "Run later", index + 1 < std::ssize(chain))) request = Request::move_down;
  if (button(Icon::close, "Remove", true)) request = Request::remove;
  return request;
}

void carry_out(Request request, Chain& chain, int index) {
  if (request == Request::move_up) std::swap(chain[index], chain[index - 1]);
  if (request == Request::move_down) std::swap(chain[index], chain[index + 1]);
  if (request == Request::remove) chain.erase(chain.begin() + index);
}

}  // namespace

void chain_editor(Document& document, const EngineStatus& engine, const std::vector<StageTime>& stages,
                  const KernelLab& lab, Messages& messages, Commands& commands) {
  Chain& chain = document.chain();
  std::pair<Request, int> asked{Request::none, 0};
  for (int index = 0; index < std::ssize(chain); ++index) {
    ImGui::PushID(index);
    ImGui::PushID(chain[index].name.c_str());
    const ImGuiID more_id = ImGui::GetID("more");
    bool more = ImGui::GetStateStorage()->GetBool(more_id);
    const auto found = std::ranges::find(stages, index, &StageTime::filter_index);
    const StageTime* stage = found == stages.end() ? nullptr : &*found;
    if (const Request request = filter_heading(chain, index, stage, engine.kernels.interface_of(chain[index]), more);
        request != Request::none)
      asked = {request, index};
    ImGui::GetStateStorage()->SetBool(more_id, more);
    Spin* spin = &chain[index] == first_active(chain, "rotate") ? &document.spin : nullptr;
    if (!chain[index].bypassed)
      filter_controls(chain[index], {more, static_cast<std::size_t>(index), engine.kernels, stage, spin, lab, commands},
                      messages);
    ImGui::PopID();
    ImGui::PopID();
    rule();
  }
  carry_out(asked.first, chain, asked.second);
  toolbar(document, messages, commands);
}

}  // namespace clview::viewer
