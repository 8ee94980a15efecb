#pragma once

#include <imgui.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/filters/parameter.hpp"
#include "viewer/panel/toolkit/theme.hpp"

// The panel's own look for the common controls. Text is never read as a format or an ImGui id.
namespace clview::viewer {

// A length of the design, at the screen's scale.
float px(float length);

void text(std::string_view words, unsigned colour = theme::text);
void bold_text(std::string_view words, unsigned colour = theme::text);
void wrapped_text(std::string_view words, unsigned colour = theme::text);
float text_width(std::string_view words);
void draw_text(ImVec2 position, std::string_view words, unsigned colour = theme::text);

// One line, cut to the width with an ellipsis.
std::string fitted(std::string_view words, float width);

// For the item before.
void tooltip(std::string_view words);

// Puts the next item on this line, so that it ends at the right edge.
void align_right(float width);

// Starts a row with its label. The next control takes the rest of the width.
void row(std::string_view label, std::string_view help = {});

// A track, and a field that takes any typed value. Wide positive ranges are logarithmic.
bool slider(const char* id, double& value, Range range, bool whole = false, std::string_view unit = {});

// Whether the item before was right-clicked.
bool reset_clicked();

// The id is its label too, unless it starts with #.
bool checkbox(const char* id, bool& on);

// A drop-down list. Returns the position that was picked.
std::optional<std::size_t> pick(const char* id, std::string_view shown, const std::vector<std::string>& choices);

// A button that stays lit while `on`.
bool toggle_button(const char* label, bool on, float width = 0);

enum class Icon { up, down, close, more, undo, redo };
bool icon_button(Icon icon, std::string_view help, bool enabled = true, bool lit = false);

// A heading that folds, and starts folded, with a summary of what it hides. Returns whether it is open.
bool section(const char* title, std::string_view summary = {});

// A thin line with room around it.
void rule();

}  // namespace clview::viewer
