// Controls whose ranges come from the picture that the filter gets.
#include <algorithm>

#include "core/filters/filter_table.hpp"
#include "viewer/panel/chain/filter_controls.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

bool count_row(const char* label, int& count, int least, int most) {
  double value = count;
  row(label, "In pixels");
  if (!slider(label, value, {1.0 * least, 1.0 * most}, true)) return false;
  count = static_cast<int>(std::clamp<double>(value, least, max_image_side));
  return true;
}

}  // namespace

void crop_controls(Filter& crop, const FilterView& view) {
  std::optional<CropTool>& tool = view.state.crop_tool;
  const bool dragging = tool && tool->filter == view.index;
  row("area", "C starts and ends this too");
  if (toggle_button(dragging ? "Done###drag" : "Drag on the picture###drag", dragging, ImGui::CalcItemWidth()))
    tool = dragging ? std::nullopt : std::optional(CropTool{view.index});
  const std::optional<ImageInfo> input = view.input();
  if (!input) return;
  const auto [width, height] = input->size;
  Rectangle kept = std::get<Crop>(resolve(crop)).rectangle_in(input->size);
  bool edited = count_row("width", kept.size.width, 1, width);
  edited |= count_row("height", kept.size.height, 1, height);
  if (view.all) {
    edited |= count_row("x", kept.left, 0, std::max(width - kept.size.width, 0));
    edited |= count_row("y", kept.top, 0, std::max(height - kept.size.height, 0));
  }
  if (!edited) return;
  kept.size = {std::clamp(kept.size.width, 1, width), std::clamp(kept.size.height, 1, height)};
  set_crop(crop, {std::clamp(kept.left, 0, width - kept.size.width), std::clamp(kept.top, 0, height - kept.size.height),
                  kept.size});
}

void resize_controls(Filter& resize, const FilterView& view) {
  const ImageInfo input = view.input().value_or(ImageInfo{.size = {1, 1}});
  const auto given = std::get<Resize>(resolve(resize));
  double scale = given.width    ? 1.0 * *given.width / input.size.width
                 : given.height ? 1.0 * *given.height / input.size.height
                                : given.scale;
  const auto scaled = [&](int side) {
    return static_cast<int>(std::clamp<double>(std::round(side * scale), 1, max_image_side));
  };
  Size size{scaled(input.size.width), given.height.value_or(scaled(input.size.height))};
  row("scale", fmt::format("The result is {} × {}", size.width, size.height));
  const bool rescaled = slider("##scale", scale, {0.05, 2}, false, "×");
  if (rescaled || reset_clicked()) {
    for (const char* key : {"scale", "width", "height"}) resize.values.erase(key);
    if (rescaled) resize.values["scale"] = scale;
  }
  const auto side_row = [&](const char* key, int count, int own) {
    if (count_row(key, count, 1, 2 * own)) {
      resize.values.erase("scale");
      resize.values[key] = 1.0 * count;
    }
    if (reset_clicked()) resize.values.erase(key);
  };
  if (!view.all) return;
  side_row("width", size.width, input.size.width);
  side_row("height", size.height, input.size.height);
}

void level_control(Filter& filter, const Parameter& parameter, const FilterView& view) {
  const std::optional<Value> given = effective_value(filter, parameter.key);
  if (!given) return;  // it is found automatically
  const ImageInfo input = view.input().value_or(ImageInfo{});
  const bool floats = input.depth() == Depth::f32;
  const Range seen = view.state.inspection.range.extent();
  const Range track = floats ? Range{std::isfinite(input.trough) ? input.trough : std::min(seen.low, 0.0),
                                     std::isfinite(input.peak) ? input.peak : std::max(seen.high, 1.0)}
                             : Range{0, full_scale(input.depth())};
  double value = parse_level(*given).value_or(Level{}).at(input.depth());
  if (!floats) value = std::floor(value);
  row(parameter.key, parameter.help);
  if (slider(parameter.key.c_str(), value, track, !floats)) filter.values[parameter.key] = value;
  if (reset_clicked()) filter.values.erase(parameter.key);
}

}  // namespace clview::viewer
