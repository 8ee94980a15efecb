#pragma once

#include <imgui.h>

namespace clview::viewer::theme {

// 0xRRGGBB
inline constexpr unsigned panel = 0x17191e;
inline constexpr unsigned card = 0x202329;
inline constexpr unsigned field = 0x2c3038;
inline constexpr unsigned field_hovered = 0x383d47;
inline constexpr unsigned field_active = 0x444a56;
inline constexpr unsigned text = 0xe8eaed;
inline constexpr unsigned quiet_text = 0x959ca9;
inline constexpr unsigned accent = 0xf08c4f;
inline constexpr unsigned muted_accent = 0x8f512e;
inline constexpr unsigned negative = 0x4a90e2;
inline constexpr unsigned good = 0x6fcf8e;
inline constexpr unsigned bad = 0xf47067;

inline constexpr float font_size = 15;
inline constexpr float panel_width = 340;

constexpr ImU32 rgb(unsigned colour, float opacity = 1) {
  return IM_COL32(colour >> 16U, (colour >> 8U) & 0xffU, colour & 0xffU, static_cast<unsigned>(opacity * 255));
}

ImGuiStyle style(float scale);

}  // namespace clview::viewer::theme
