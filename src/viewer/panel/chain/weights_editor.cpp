#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/filters/filter_table.hpp"
#include "viewer/panel/chain/filter_controls.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

using theme::rgb;

// Past this, numbers no longer fit in the cells, and the grid becomes a map.
constexpr int max_labelled_side = 7;
constexpr int max_map_side = 51;

double largest_magnitude(const Weights& weights) {
  const auto [low, high] = std::ranges::minmax(weights.values);
  return std::max({-low, high, 1e-30});
}

// Warm for positive and cool for negative; the larger, the stronger.
ImU32 weight_colour(double weight, double largest) {
  const ImVec4 from = ImGui::ColorConvertU32ToFloat4(rgb(theme::field));
  const ImVec4 to = ImGui::ColorConvertU32ToFloat4(rgb(weight < 0 ? theme::negative : theme::accent));
  const auto share = static_cast<float>(0.75 * std::sqrt(std::abs(weight) / largest));
  return ImGui::ColorConvertFloat4ToU32(
      {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share), std::lerp(from.z, to.z, share), 1});
}

// As many digits as fit. Fewer are not always shorter: 100 would become 1e+02.
std::string weight_format(double weight, float width) {
  const auto needs = [&](int digits) { return text_width(fmt::format("{:.{}g}", weight, digits)); };
  int best = 5;
  for (int digits = best - 1; digits > 0 && needs(best) > width - px(2); --digits) {
    if (needs(digits) < needs(best)) best = digits;
  }
  return fmt::format("%.{}g", best);
}

bool weight_field(double& weight, double largest, float width) {
  // Whole numbers drag in tenths, and fractions in proportion to their neighbours.
  const double step = std::pow(10, std::floor(std::log10(largest < 1e-20 ? 1 : largest)) - 1);
  double value = weight;
  ImGui::PushStyleColor(ImGuiCol_FrameBg, weight_colour(weight, largest));
  ImGui::SetNextItemWidth(width);
  const bool changed =
      ImGui::DragScalar("##weight", ImGuiDataType_Double, &value, static_cast<float>(step / 2), nullptr, nullptr,
                        weight_format(weight, width).c_str(), ImGuiSliderFlags_NoRoundToFormat);
  ImGui::PopStyleColor();
  if (!changed || !std::isfinite(value)) return false;
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, 0)) value = std::round(value / step * 2) / (2 / step) + 0.0;
  return std::exchange(weight, value) != value;
}

bool labelled_grid(Weights& weights) {
  const double largest = largest_magnitude(weights);
  const float gap = std::round(px(2));
  const auto columns = static_cast<float>(weights.width);
  const float left = ImGui::GetCursorPosX();
  const float width = std::floor((ImGui::GetContentRegionAvail().x - gap * (columns - 1)) / columns);
  bool changed = false;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
  for (int y = 0; y < weights.height; ++y) {
    ImGui::SetCursorPosX(left);
    for (int x = 0; x < weights.width; ++x) {
      if (x > 0) ImGui::SameLine();
      ImGui::PushID(y * weights.width + x);
      changed |= weight_field(weights.at(x, y), largest, width);
      ImGui::PopID();
    }
  }
  ImGui::PopStyleVar();
  ImGui::SameLine();
  ImGui::NewLine();  // with the usual spacing
  return changed;
}

// A picture of the weights. A click picks the one to edit.
bool weight_map(Weights& weights) {
  const double largest = largest_magnitude(weights);
  const int side = std::max(weights.width, weights.height);
  const float cell = std::min(ImGui::CalcItemWidth() / static_cast<float>(side), px(24));
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const auto corner = [&](int x, int y) {
    return ImVec2{start.x + std::round(cell * static_cast<float>(std::min(x, weights.width))),
                  start.y + std::round(cell * static_cast<float>(std::min(y, weights.height)))};
  };

  ImDrawList* list = ImGui::GetWindowDrawList();
  const float gap = cell >= px(7) ? std::round(px(1)) : 0;
  const int stride = (side + max_map_side - 1) / max_map_side;
  for (int y = 0; y < weights.height; y += stride) {
    for (int x = 0; x < weights.width; x += stride) {
      const ImVec2 beyond = corner(x + stride, y + stride);
      list->AddRectFilled(corner(x, y), {beyond.x - gap, beyond.y - gap}, weight_colour(weights.at(x, y), largest));
    }
  }

  const ImVec2 end = corner(weights.width, weights.height);
  ImGui::InvisibleButton("map", {std::max(end.x - start.x, 1.0F), std::max(end.y - start.y, 1.0F)});
  const auto coordinate = [&](const char* key, int anchor, float offset, int count) {
    const ImGuiID id = ImGui::GetID(key);
    if (ImGui::IsItemActive()) ImGui::GetStateStorage()->SetInt(id, static_cast<int>(offset / cell));
    return std::clamp(ImGui::GetStateStorage()->GetInt(id, anchor), 0, count - 1);
  };
  const int x = coordinate("x", weights.anchor_x, ImGui::GetMousePos().x - start.x, weights.width);
  const int y = coordinate("y", weights.anchor_y, ImGui::GetMousePos().y - start.y, weights.height);
  list->AddRect(corner(x, y), corner(x + 1, y + 1), rgb(theme::text));

  row(fmt::format("at {}, {}", x - weights.anchor_x, y - weights.anchor_y), "Click the map to pick a weight");
  return weight_field(weights.at(x, y), largest, ImGui::CalcItemWidth());
}

bool size_control(Weights& weights) {
  row("size", "Width and height: drag, or click to type. The buttons take or add a ring.");
  const float button = ImGui::GetFrameHeight();
  std::array<int, 2> size{weights.width, weights.height};
  ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - 2 * (button + ImGui::GetStyle().ItemSpacing.x));
  ImGui::DragInt2("##size", size.data(), 0.1F, 1, max_footprint_side);
  // A size that is half typed would throw weights away.
  if (ImGui::IsItemActive() && ImGui::GetIO().WantTextInput) size = {weights.width, weights.height};
  for (const int change : {-2, 2}) {
    ImGui::SameLine();
    if (ImGui::Button(change < 0 ? "–" : "+", {button, button})) size = {size[0] + change, size[1] + change};
  }
  for (int& side : size) side = std::clamp(side, 1, max_footprint_side);
  if (size == std::array{weights.width, weights.height}) return false;
  weights = resized(weights, size[0], size[1]);
  return true;
}

}  // namespace

bool weights_editor(Weights& weights) {
  const bool sized = size_control(weights);
  row("weights", "Drag a cell, or click it to type");
  const bool labelled = weights.width <= max_labelled_side && weights.height <= 2 * max_labelled_side;
  return (labelled ? labelled_grid(weights) : weight_map(weights)) || sized;
}

void convolution_editor(Filter& convolve) {
  const Parameter presets = parameter_of(filter_info("convolve"), "preset");
  const std::string file = std::filesystem::path(file_of(convolve)).filename().string();
  const Value shown = effective_value(convolve, "preset").value_or(file.empty() ? "your own" : file);
  row("preset", "Built-in weights (K takes the next). Weights files can be opened or dropped.");
  if (const auto picked = pick("##preset", std::get<std::string>(shown), presets.choices)) {
    set_weights_source(convolve, "preset", presets.choices[*picked]);
  }

  ConvolutionWeights weights = convolution_weights(convolve);
  const bool per_channel = weights.grids.size() > 1;
  ImGui::BeginDisabled(per_channel);
  const bool edited = weights_editor(weights.grids.front());
  ImGui::EndDisabled();
  if (per_channel) wrapped_text("This is the first of three grids. Edit the file to change them.", theme::quiet_text);
  if (edited) set_weights(convolve, std::move(weights.grids.front()));
}

}  // namespace clview::viewer
