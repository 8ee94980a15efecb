#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/filters/filter_table.hpp"
#include "core/parse/chain_text.hpp"
#include "viewer/document/example_kernels.hpp"
#include "viewer/panel/chain/filter_controls.hpp"
#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/gui.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

enum class Request { none, move_up, move_down, remove };

void add_menu(Chain& chain, std::optional<CropTool>& crop_tool, Messages& messages, Commands& commands) {
  if (!ImGui::BeginPopup("add")) return;
  for (const FilterInfo& info : filter_table()) {
    const bool custom = info.name == "custom";
    if (!ImGui::MenuItem(info.name.c_str(), custom ? "Your own OpenCL kernel…" : info.help.c_str())) continue;
    if (custom) {
      commands.emplace_back(Action::ask_to_open);
    } else {
      messages.attempt(Topic::action, [&] { insert_filter(chain, chain.end(), {.name = info.name}); });
      if (info.name == "crop") crop_tool = {chain.size() - 1};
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

void toolbar(Document& document, std::optional<CropTool>& crop_tool, Messages& messages, Commands& commands) {
  if (ImGui::Button("Add a filter")) ImGui::OpenPopup("add");
  add_menu(document.chain(), crop_tool, messages, commands);
  align_right(2 * ImGui::GetFrameHeight());
  if (icon_button(Icon::undo, "Undo (Ctrl+Z)", document.recipe.can_undo())) commands.emplace_back(Action::undo);
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::redo, "Redo (Ctrl+Shift+Z)", document.recipe.can_redo())) commands.emplace_back(Action::redo);
}

std::string kernel_time(const StageTime* stage) {
  if (stage == nullptr) return "";
  return stage->fused ? "fused" : fmt::format("{:.{}f} ms", stage->device_ms, stage->device_ms < 0.1 ? 3 : 2);
}

// How much of a stage is on show.
struct Folding {
  bool collapsed = false;
  bool more = false;
};

// A click on it collapses the stage, whose values then follow its name.
void stage_title(const Filter& filter, const std::string& title, float width, bool& collapsed) {
  const ImVec2 start{ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y + ImGui::GetStyle().FramePadding.y};
  if (ImGui::InvisibleButton("title", {std::max(width, 1.0F), ImGui::GetFrameHeight()})) collapsed = !collapsed;
  tooltip(fmt::format("{}\nClick to {} it.",
                      collapsed       ? to_text(filter)
                      : filter.source ? file_of(filter)
                                      : filter_info(filter.name).help,
                      collapsed ? "expand" : "collapse"));
  push_bold_font();
  const std::string name = fitted(title, width);
  draw_text(start, name, ImGui::IsItemHovered() ? theme::accent : filter.bypassed ? theme::quiet_text : theme::text);
  const float taken = text_width(name) + px(7);
  ImGui::PopFont();
  const std::string values =
      filter.values.empty() || filter.source ? "…" : to_text(filter).substr(filter.name.size() + 1);
  if (collapsed && taken < width)
    draw_text({start.x + taken, start.y}, fitted(values, width - taken), theme::quiet_text);
}

Request filter_heading(Chain& chain, int index, const StageTime* stage, const CustomInterface* kernel,
                       Folding& folding) {
  Filter& filter = chain[index];
  bool active = !filter.bypassed;
  if (checkbox("##active", active)) filter.bypassed = !active;
  tooltip(active ? "Bypass" : "Switch on");

  const std::string time = active ? kernel_time(stage) : "";
  const float right_width = text_width(time) + px(4) + 4 * ImGui::GetFrameHeight();
  ImGui::SameLine(0, px(8));
  stage_title(filter, kernel != nullptr ? kernel->chosen : title_of(filter),
              ImGui::GetContentRegionAvail().x - right_width - px(10), folding.collapsed);

  align_right(right_width);
  ImGui::AlignTextToFramePadding();
  text(time, theme::quiet_text);
  tooltip(stage != nullptr && stage->fused ? "It runs inside the pass beside it, and has no time of its own"
                                           : "Kernel time, from OpenCL events");

  Request request = Request::none;
  const auto button = [&](Icon icon, std::string_view help, bool enabled, bool lit = false) {
    ImGui::SameLine(0, icon == Icon::more ? px(4) : 0);
    return icon_button(icon, help, enabled, lit);
  };
  if (button(Icon::more, "More settings", active && has_more_controls(filter), folding.more))
    folding = {.more = folding.collapsed || !folding.more};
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

void chain_editor(const WindowParts& parts) {
  Document& document = parts.document;
  const KnownKernels& kernels = parts.engine.kernels;
  const std::vector<StageTime>& stages = parts.meter.reading().stages;
  ImGuiStorage& remembered = *ImGui::GetStateStorage();
  Chain& chain = document.chain();
  std::pair<Request, int> asked{Request::none, 0};
  for (int index = 0; index < std::ssize(chain); ++index) {
    ImGui::PushID(index);
    ImGui::PushID(chain[index].name.c_str());
    Folding folding{remembered.GetBool(ImGui::GetID("collapsed")), remembered.GetBool(ImGui::GetID("more"))};
    const auto found = std::ranges::find(stages, index, &StageTime::filter_index);
    const StageTime* stage = found == stages.end() ? nullptr : &*found;
    if (const Request request = filter_heading(chain, index, stage, kernels.interface_of(chain[index]), folding);
        request != Request::none)
      asked = {request, index};
    remembered.SetBool(ImGui::GetID("collapsed"), folding.collapsed);
    remembered.SetBool(ImGui::GetID("more"), folding.more);
    Spin* spin = &chain[index] == first_active(chain, "rotate") ? &document.spin : nullptr;
    const auto place = static_cast<std::size_t>(index);
    const auto input = [&] { return input_of(document.recipe.present, place, parts.source.image()->info); };
    if (!chain[index].bypassed && !folding.collapsed)
      filter_controls(chain[index],
                      {folding.more, place, kernels, stage, spin, parts.lab, parts.commands, parts.view, input},
                      parts.messages);
    ImGui::PopID();
    ImGui::PopID();
    rule();
  }
  carry_out(asked.first, chain, asked.second);
  toolbar(document, parts.view.crop_tool, parts.messages, parts.commands);
}

}  // namespace clview::viewer
