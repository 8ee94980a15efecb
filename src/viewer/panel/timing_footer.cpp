#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

using theme::rgb;

constexpr auto column_titles = Meter::figure_names;

std::string three_digits(double value) { return fmt::format("{:.{}f}", value, value < 10 ? 2 : value < 100 ? 1 : 0); }

void headline(const Meter& meter, const EngineStatus& engine, bool recording, Commands& commands) {
  ImGui::AlignTextToFramePadding();
  const double fps = meter.reading().fps;
  bold_text(fps > 0 ? fmt::format("{:.{}f} fps", fps, fps < 10 ? 1 : 0) : "- fps");
  tooltip("Over the latest frames that ran the chain");
  ImGui::SameLine(0, px(10));
  text(engine.device ? fmt::format("{}, {}", name(engine.method), name(engine.route)) : "", theme::quiet_text);
  if (engine.device) tooltip(engine.device->name);

  const float pin_width = px(34);
  const float record_width = px(58);
  align_right(pin_width + ImGui::GetStyle().ItemSpacing.x + record_width);
  if (toggle_button("Pin", meter.baseline().has_value(), pin_width)) commands.emplace_back(Action::toggle_baseline);
  tooltip("Keep these figures as a baseline, and see the next change against it (B)");
  ImGui::SameLine();
  if (toggle_button(recording ? "Stop###record" : "Record###record", recording, record_width)) {
    commands.emplace_back(Action::toggle_recording);
  }
  tooltip("Write every frame's times to a new CSV file (R)");
}

// One bar a frame, newest on the right, with the kernels' share in colour.
void graph(const Meter& meter) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, std::round(px(40))};
  const float bottom = start.y + size.y;
  ImGui::Dummy(size);
  tooltip("Frame times, with the kernels' share in orange");

  const double pinned_ms = meter.baseline() ? meter.baseline()->ms.front().value_or(0) : 0;
  // The scale moves in steps, or the bars would never keep still.
  const auto& [p50, p95, p99, longest, kernels_ms] = meter.reading().ms;
  const double wanted_ms = std::max({p95.value_or(longest.value_or(0)) * 1.2, pinned_ms * 1.2, 0.01});
  const double top_ms = std::exp2(std::ceil(2 * std::log2(wanted_ms)) / 2);
  const auto level = [&](double ms) {
    return bottom - std::round(size.y * static_cast<float>(std::min(ms / top_ms, 1.0)));
  };

  ImDrawList* list = ImGui::GetWindowDrawList();
  const float pitch = std::round(px(4));
  const float line = std::round(px(1));
  float right = start.x + size.x;
  for (auto frame = meter.recent().rbegin(); frame != meter.recent().rend() && right - pitch + line >= start.x;
       ++frame) {
    const float left = right - pitch + line;
    const float kernels = level(frame->compute_ms);
    list->AddRectFilled({left, level(frame->frame_ms)}, {right, kernels}, rgb(theme::field_active));
    list->AddRectFilled({left, kernels}, {right, bottom}, rgb(theme::accent));
    right -= pitch;
  }
  list->AddRectFilled({start.x, bottom}, {start.x + size.x, bottom + line}, rgb(theme::field));
  if (meter.baseline()) {
    list->AddRectFilled({start.x, level(pinned_ms)}, {start.x + size.x, level(pinned_ms) + line}, rgb(theme::text));
  }
}

struct Cell {
  std::string text;
  unsigned colour = theme::quiet_text;
};

void table_row(std::string_view label, const auto& cell_at) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float pitch = (width - px(44)) / column_titles.size();
  draw_text(start, label, theme::quiet_text);
  for (std::size_t column = 0; column < column_titles.size(); ++column) {
    const Cell cell = cell_at(column);
    const float right = start.x + width - pitch * static_cast<float>(column_titles.size() - 1 - column);
    draw_text({right - text_width(cell.text), start.y}, cell.text, cell.colour);
  }
  ImGui::Dummy({width, ImGui::GetTextLineHeight() - px(2)});
}

Cell change(std::optional<double> ratio) {
  if (!ratio || ratio == 1) return {ratio ? "none" : "-"};
  return {ratio < 3 ? fmt::format("{:+.0f}%", 100 * (*ratio - 1)) : fmt::format("{:.1f}×", *ratio),
          ratio < 1 ? theme::good : theme::bad};
}

void figures_row(std::string_view label, const Meter::Figures& ms, unsigned colour) {
  table_row(label,
            [&](std::size_t column) { return Cell{ms[column] ? three_digits(ms[column].value_or(0)) : "-", colour}; });
}

void percentiles(const Meter& meter) {
  table_row("", [](std::size_t column) { return Cell{std::string(column_titles[column])}; });
  figures_row("ms", meter.reading().ms, theme::text);
  if (!meter.baseline()) return;
  const Meter::Reading& pinned = *meter.baseline();
  figures_row("pinned", pinned.ms, theme::quiet_text);
  const Meter::Figures& ratios = meter.ratios();
  if (ratios.front() && std::ranges::all_of(ratios, [](auto ratio) { return ratio.value_or(1) == 1; })) {
    table_row("no change beyond the noise", [](std::size_t /*column*/) { return Cell{}; });
  } else {
    table_row("change", [&](std::size_t column) { return change(ratios[column]); });
  }
  const std::size_t count = pinned.frames.size();
  text(fmt::format("Pinned over {} frame{}: {}, {}", count, count == 1 ? "" : "s", pinned.setting.method,
                   pinned.setting.interop),
       theme::quiet_text);
  text(fitted(pinned.setting.chain, ImGui::GetContentRegionAvail().x), theme::quiet_text);
  tooltip(pinned.setting.chain);
}

}  // namespace

void timing_footer(const Meter& meter, const EngineStatus& engine, const Busy& busy, Commands& commands) {
  rule();
  headline(meter, engine, busy.recorded_seconds.has_value(), commands);
  graph(meter);
  percentiles(meter);
}

}  // namespace clview::viewer
