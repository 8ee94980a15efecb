#pragma once

#include <imgui.h>

#include <optional>
#include <string_view>

#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/theme.hpp"

// Small plates that float over the picture. Those that return a number return their height.
namespace clview::viewer {

// `alignment` is 0 to start at the position, 0.5 to centre on it and 1 to end at it.
float badge(ImVec2 position, float alignment, std::string_view words, unsigned colour = theme::text);

// With the black and the white point, which can be dragged.
float histogram_readout(ImVec2 top_right, const Survey& survey, const ImageInfo& picture, DisplayRange& range);

float map_legend(ImVec2 top_left, const DisplayRange& range, Depth depth);

// "Automatic range: 0 to 4095"
std::string describe_range(const DisplayRange& range, Depth depth);

// The input and the output under the cursor, at their own depths.
void pixel_readout(ImVec2 top_right, const Shown& shown, const Viewport& viewport, std::optional<Point> cursor);

}  // namespace clview::viewer
