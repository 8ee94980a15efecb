#include "viewer/panel/toolkit/theme.hpp"

#include <initializer_list>

namespace clview::viewer::theme {

ImGuiStyle style(float scale) {
  ImGuiStyle look;
  look.WindowPadding = {12, 10};
  look.FramePadding = {7, 4};
  look.ItemSpacing = {6, 4};
  look.ItemInnerSpacing = {6, 4};
  look.CellPadding = {3, 1};
  look.WindowBorderSize = 0;
  look.WindowRounding = 0;
  look.PopupRounding = 6;
  look.FrameRounding = 4;
  look.ScrollbarSize = 9;
  look.ScaleAllSizes(scale);

  const auto paint = [&](std::initializer_list<ImGuiCol> parts, unsigned colour, float opacity = 1) {
    for (const ImGuiCol part : parts) look.Colors[part] = ImGui::ColorConvertU32ToFloat4(rgb(colour, opacity));
  };
  paint({ImGuiCol_Text}, text);
  paint({ImGuiCol_TextDisabled}, quiet_text);
  paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, card);
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator}, field);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border}, field_hovered);
  paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab}, field_active);
  paint({ImGuiCol_Header, ImGuiCol_TextSelectedBg}, muted_accent);
  paint({ImGuiCol_ScrollbarBg}, 0, 0);
  return look;
}

}  // namespace clview::viewer::theme
