#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

using theme::rgb;

// Maps a slider's values to shares of its track, and back.
struct Scale {
  Range range;
  bool logarithmic = false;

  [[nodiscard]] double share(double value) const {
    value = std::clamp(value, range.low, range.high);
    if (logarithmic) return std::log(value / range.low) / std::log(range.high / range.low);
    return range.high > range.low ? (value - range.low) / (range.high - range.low) : 0;
  }
  [[nodiscard]] double value(double share) const {
    return logarithmic ? range.low * std::pow(range.high / range.low, share) : std::lerp(range.low, range.high, share);
  }
  // Enough to tell one pixel of the track from the next.
  [[nodiscard]] int decimals() const {
    const double finest = logarithmic ? range.low / 10 : std::max(range.high - range.low, 1e-9) / 200;
    return std::clamp(static_cast<int>(std::ceil(-std::log10(finest) - 1e-9)), 0, 12);
  }
};

// Returns whether it is being dragged.
bool track(double& value, const Scale& scale, float width) {
  const float knob = px(6);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float left = start.x + knob;
  const float length = std::max(width - 2 * knob, 1.0F);
  ImGui::InvisibleButton("track", {length + 2 * knob, ImGui::GetFrameHeight()});
  const bool dragged = ImGui::IsItemActive();
  if (dragged) value = scale.value(std::clamp((ImGui::GetMousePos().x - left) / length, 0.0F, 1.0F));

  const auto position = [&](double of) { return left + length * static_cast<float>(scale.share(of)); };
  const float y = std::round(start.y + ImGui::GetFrameHeight() / 2);
  const float half = std::round(px(2));
  const float zero = scale.share(0) > 0 ? position(0) : start.x;
  const float tip = position(value);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled({start.x, y - half}, {start.x + width, y + half}, rgb(theme::field_hovered), half);
  list->AddRectFilled({std::min(zero, tip), y - half}, {std::max(zero, tip), y + half}, rgb(theme::accent), half);
  list->AddCircleFilled({tip, y}, dragged || ImGui::IsItemHovered() ? px(7) : knob, rgb(theme::text));
  return dragged;
}

}  // namespace

bool slider(const char* id, double& value, Range range, bool whole, std::string_view unit) {
  const Scale scale{range, !whole && range.low > 0 && range.high >= 100 * range.low};
  const int decimals = whole ? 0 : scale.decimals();
  const double steps = std::pow(10, decimals);
  const double before = value;
  const float field_width = px(58);
  const float track_width = ImGui::CalcItemWidth() - field_width - ImGui::GetStyle().ItemSpacing.x;

  ImGui::PushID(id);
  ImGui::BeginGroup();
  const auto snap = [&] { value = std::clamp(std::round(value * steps) / steps, range.low, range.high); };
  if (track(value, scale, track_width)) snap();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(field_width);
  // A value that was typed shows its own digits.
  const bool on_a_step = std::abs(value * steps - std::round(value * steps)) < 1e-6 && std::abs(value) < 1e6;
  const std::string format = on_a_step ? fmt::format("%.{}f{}", decimals, unit) : fmt::format("%.4g{}", unit);
  const bool edited = ImGui::DragScalar("##value", ImGuiDataType_Double, &value, static_cast<float>(0.5 / steps),
                                        nullptr, nullptr, format.c_str(), ImGuiSliderFlags_NoRoundToFormat);
  if (edited && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 0)) snap();
  ImGui::EndGroup();
  ImGui::PopID();

  // No parameter is a larger number than a float, and arithmetic on one could overflow.
  if (!(std::abs(value) <= std::numeric_limits<float>::max())) value = before;
  if (value == before) return false;
  value = (whole ? std::round(value) : value) + 0.0;  // not -0
  return true;
}

bool reset_clicked() { return ImGui::IsItemClicked(ImGuiMouseButton_Right); }

}  // namespace clview::viewer
