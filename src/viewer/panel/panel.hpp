#pragma once

#include <imgui.h>

#include "viewer/lab.hpp"

// The window's controls, one function for each part. They read and edit the Lab as they are laid out.
namespace clview::viewer {

void lay_out_window(Lab& lab);

// The panel, from the top.
void chain_editor(Lab& lab);
void inspect_section(Lab& lab);
void device_section(Lab& lab);
void timing_footer(Lab& lab);

// Over the picture, which lies between these corners.
void canvas_controls(Lab& lab, ImVec2 start, ImVec2 end);
void message_overlay(Lab& lab, ImVec2 start, ImVec2 end);
void dialogs(Lab& lab, ImVec2 centre);

inline constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;
inline constexpr ImGuiWindowFlags backdrop_window = fixed_window | ImGuiWindowFlags_NoBackground |
                                                    ImGuiWindowFlags_NoBringToFrontOnFocus |
                                                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

}  // namespace clview::viewer
