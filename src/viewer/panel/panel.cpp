#include "viewer/panel/panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "viewer/panel/readouts.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

std::string describe_picture(const ImageInfo& picture) {
  return fmt::format("{} × {}, {}{}{}{}", picture.size.width, picture.size.height, name(picture.depth()),
                     picture.depth() == Depth::f32 ? "" : "-bit", picture.gray ? ", grey" : "",
                     picture.opaque ? "" : ", alpha");
}

std::string describe_colours(const ImageInfo& picture) {
  if (picture.transfer == Transfer::unspecified) return "no stated colour space";
  return (picture.has_srgb_colours() ? "sRGB" : picture.profile->name) +
         (picture.linear_light() ? " (linear light)" : "");
}

void save_menu(Commands& commands) {
  if (ImGui::Button("Save")) ImGui::OpenPopup("save");
  if (!ImGui::BeginPopup("save")) return;
  if (ImGui::MenuItem("Save the picture", "Ctrl+S")) commands.emplace_back(Action::save_picture);
  if (ImGui::MenuItem("Save the picture as…", "Ctrl+Shift+S")) commands.emplace_back(Action::ask_to_save);
  if (ImGui::MenuItem("Save the chain", "Ctrl+E")) commands.emplace_back(Action::save_chain);
  if (ImGui::MenuItem("Copy the command line", "Ctrl+C")) commands.emplace_back(Action::copy_command);
  ImGui::EndPopup();
}

float buttons_width(std::initializer_list<std::string_view> labels) {
  const ImGuiStyle& style = ImGui::GetStyle();
  float width = -style.ItemSpacing.x;
  for (const std::string_view label : labels)
    width += text_width(label) + 2 * style.FramePadding.x + style.ItemSpacing.x;
  return width;
}

void header(const Source& source, const Shown& shown, Viewport& viewport, Commands& commands) {
  const float file_buttons = buttons_width({"Open", "Save", "Keys"});
  const std::string place =
      source.files().size() > 1 ? fmt::format("{}/{}  ", source.position() + 1, source.files().size()) : "";
  ImGui::AlignTextToFramePadding();
  bold_text(fitted(place + source.name(), ImGui::GetContentRegionAvail().x - file_buttons - px(14)));
  tooltip(source.path().string());
  align_right(file_buttons);
  if (ImGui::Button("Open")) commands.emplace_back(Action::ask_to_open);
  ImGui::SameLine();
  save_menu(commands);
  ImGui::SameLine();
  if (ImGui::Button("Keys")) commands.emplace_back(Action::toggle_help);

  const std::string zoom = fmt::format("{:.0f}%", viewport.zoom() * 100);
  ImGui::AlignTextToFramePadding();
  text(describe_picture(source.image()->info), theme::quiet_text);
  if (shown.result != nullptr)
    tooltip(fmt::format("The result is {}, in {}", describe_picture(shown.info()), describe_colours(shown.info())));
  align_right(text_width(zoom) + ImGui::GetStyle().ItemSpacing.x + buttons_width({"Fit", "1:1"}));
  text(zoom, theme::quiet_text);
  ImGui::SameLine();
  if (toggle_button("Fit", viewport.fitting())) viewport.fit();
  ImGui::SameLine();
  if (toggle_button("1:1", !viewport.fitting() && viewport.zoom() == 1)) viewport.zoom_to(1, viewport.area().centre());

  if (source.page_count() > 1)
    text(fmt::format("Page {} of {}", source.page() + 1, source.page_count()), theme::quiet_text);
  const ImageInfo& picture = source.image()->info;
  if (picture.has_srgb_colours()) return;
  const std::string colours = describe_colours(picture);
  text(fitted(colours, ImGui::GetContentRegionAvail().x), theme::quiet_text);
  tooltip(colours + ", which is converted to sRGB for the screen. Pixel values are the stored ones");
}

// The scroll bar always has its place, in the margin, so that nothing shifts when it appears.
void scrolling_middle(const WindowParts& parts, float height) {
  const ImGuiID overflows = ImGui::GetID("overflows");
  ImGuiStorage& remembered = *ImGui::GetStateStorage();
  const ImVec2 size{ImGui::GetContentRegionAvail().x + ImGui::GetStyle().ScrollbarSize, height};
  ImGui::PushStyleColor(ImGuiCol_ScrollbarGrab, theme::rgb(theme::field_active, remembered.GetBool(overflows) ? 1 : 0));
  ImGui::PushClipRect({0, 0}, ImGui::GetWindowSize(), false);
  if (ImGui::BeginChild("middle", size, {}, ImGuiWindowFlags_AlwaysVerticalScrollbar)) {
    chain_editor(parts);
    printed_section(parts.printed);
    inspect_section(parts.view.inspection, parts.document.chain(), parts.shown, parts.busy, parts.verdicts,
                    parts.commands);
    device_section(parts.document, parts.view.keep_running, parts.engine, parts.commands);
    remembered.SetBool(overflows, ImGui::GetScrollMaxY() > 0);
  }
  ImGui::EndChild();
  ImGui::PopClipRect();
  ImGui::PopStyleColor();
}

void side_panel(const WindowParts& parts, ImVec2 size) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  if (ImGui::Begin("panel", nullptr, backdrop_window)) {
    header(parts.source, parts.shown, parts.view.viewport, parts.commands);
    rule();

    // The footer's height is known from the frame before; the middle takes what is left, and scrolls.
    const ImGuiID footer_height = ImGui::GetID("footer height");
    const float room = ImGui::GetContentRegionAvail().y - ImGui::GetStateStorage()->GetFloat(footer_height);
    scrolling_middle(parts, std::max(room, px(60)));

    const float top = ImGui::GetCursorPosY();
    // Down here, it moves no control when it comes and goes.
    if (const DisplayRange& range = parts.view.inspection.range; !range.full()) {
      text(fitted(describe_range(range, parts.shown.info().depth()), ImGui::GetContentRegionAvail().x), theme::accent);
      tooltip("Only the screen is changed. A switches the automatic range, and Inspect has the rest");
    }
    timing_footer(parts.meter, parts.engine, parts.busy, parts.commands);
    ImGui::GetStateStorage()->SetFloat(footer_height, ImGui::GetCursorPosY() - top);
  }
  ImGui::End();
}

}  // namespace

void lay_out_window(const WindowParts& parts) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float panel_width = parts.view.panel_visible ? std::min(std::round(px(theme::panel_width)), size.x) : 0;
  if (parts.view.panel_visible) side_panel(parts, {panel_width, size.y});
  canvas_controls(parts.view, parts.document.chain(), parts.engine.takes_mouse, parts.shown, parts.busy,
                  {panel_width, 0}, size);
  message_overlay(parts.messages, {panel_width, 0}, size);
  dialogs(parts.view.dialog, parts.commands, {(panel_width + size.x) / 2, size.y / 2});
}

}  // namespace clview::viewer
