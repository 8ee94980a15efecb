#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

void point_sliders(DisplayRange& range, Depth depth) {
  const double full = full_scale(depth);
  const Range points = range.points();
  const Range track = depth == Depth::f32 ? Range{std::min(range.extent().low, 0.0), std::max(range.extent().high, 1.0)}
                                          : Range{0, full};
  std::array ends{points.low * full, points.high * full};
  bool edited = false;
  for (std::size_t end = 0; end < ends.size(); ++end) {
    const char* label = end == 0 ? "black" : "white";
    if (depth != Depth::f32) ends[end] = std::round(ends[end]);
    row(label, "The value that is shown so. It can also be dragged under the histogram");
    edited |= slider(label, ends[end], track, depth != Depth::f32);
  }
  if (edited && ends[0] < ends[1]) range.choose({ends[0] / full, ends[1] / full});
}

template <class Choice>
void choice_row(const char* label, std::string_view help, Choice& choice, const std::vector<std::string>& names) {
  row(label, help);
  ImGui::PushID(label);
  if (const auto picked = pick("##choice", names[static_cast<std::size_t>(choice)], names))
    choice = static_cast<Choice>(*picked);
  ImGui::PopID();
}

}  // namespace

void display_rows(DisplayRange& range, const ImageInfo& picture) {
  row("range", "Which values are shown as black and white. Automatic takes the least and the greatest (A)");
  const float width = (ImGui::CalcItemWidth() - px(2)) / 2;
  if (toggle_button("Full", range.full(), width)) range.choose({});
  ImGui::SameLine(0, px(2));
  if (toggle_button("Automatic", range.automatic(), width)) range.choose_automatic();
  if (!range.full()) point_sliders(range, picture.depth());
  choice_row("channel", "Show one channel as grey", range.channel, {"all", "red", "green", "blue", "alpha"});
  const ColourMap before = range.map;
  choice_row("colours", "A map from values to colours. The signed one is blue below zero, and red above", range.map,
             {"as they are", "viridis", "signed"});
  if (range.map != before && range.map == ColourMap::diverging) range.choose_automatic();
}

}  // namespace clview::viewer
