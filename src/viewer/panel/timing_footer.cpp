#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

using theme::rgb;

constexpr std::array<std::string_view, 5> column_titles{"p50", "p95", "p99", "max", "kernels"};
using Columns = std::array<double, column_titles.size()>;

Columns columns_of(const Meter::Reading& reading) {
  const FrameSummary& frames = reading.frames;
  return {frames.p50_ms, frames.p95_ms, frames.p99_ms, frames.max_ms, reading.kernels.p50_ms};
}

std::string three_digits(double value) { return fmt::format("{:.{}f}", value, value < 10 ? 2 : value < 100 ? 1 : 0); }

void headline(const Meter& meter, const EngineStatus& engine, bool recording, Commands& commands) {
  ImGui::AlignTextToFramePadding();
  const double fps = meter.reading().frames.fps;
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

  const double pinned_ms = meter.baseline() ? meter.baseline()->frames.p50_ms : 0;
  // The scale moves in steps, or the bars would never keep still.
  const double wanted_ms = std::max({meter.reading().frames.p95_ms * 1.2, pinned_ms * 1.2, 0.01});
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

Cell change(double now, double pinned) {
  if (pinned <= 0) return {};
  const double ratio = now / pinned;
  const unsigned colour = ratio < 0.95 ? theme::good : ratio > 1.05 ? theme::bad : theme::quiet_text;
  return {ratio < 3 ? fmt::format("{:+.0f}%", 100 * (ratio - 1)) : fmt::format("{:.1f}×", ratio), colour};
}

void percentiles(const Meter& meter) {
  const Columns now = columns_of(meter.reading());
  table_row("", [](std::size_t column) { return Cell{std::string(column_titles[column])}; });
  table_row("ms", [&](std::size_t column) {
    return Cell{meter.recent().empty() ? "-" : three_digits(now[column]), theme::text};
  });
  if (!meter.baseline()) return;
  const Columns pinned = columns_of(*meter.baseline());
  table_row("pinned", [&](std::size_t column) { return Cell{three_digits(pinned[column])}; });
  table_row("change", [&](std::size_t column) { return change(now[column], pinned[column]); });
}

}  // namespace

void timing_footer(const Meter& meter, const EngineStatus& engine, const Busy& busy, Commands& commands) {
  rule();
  headline(meter, engine, busy.recorded_seconds.has_value(), commands);
  graph(meter);
  percentiles(meter);
}

}  // namespace clview::viewer
