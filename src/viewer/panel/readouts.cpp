#include "viewer/panel/readouts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

using theme::rgb;

constexpr std::array<unsigned, 4> channel_colours{0xf4706a, 0x6fcf8e, 0x6aa9f4, theme::quiet_text};

// Returns the top left of its inside.
ImVec2 plate(ImVec2 start, ImVec2 size, ImVec2 padding) {
  start = {std::round(start.x), std::round(start.y)};
  ImGui::GetWindowDrawList()->AddRectFilled(start, {start.x + size.x, start.y + size.y}, rgb(theme::card, 0.92F),
                                            px(5));
  return {start.x + padding.x, start.y + padding.y};
}

std::string sample_text(double value, Depth depth) {
  if (depth == Depth::f32) return fmt::format("{:.5g}", value);
  return fmt::format("{:.0f}", value * full_scale(depth));
}

// Its ends and its middle, under a strip of this width.
void axis_labels(ImVec2 start, float width, Range axis, Depth depth) {
  for (const float share : {0.0F, 0.5F, 1.0F}) {
    const std::string label = sample_text(std::lerp(axis.low, axis.high, share) + 0.0, depth);
    draw_text({start.x + share * (width - text_width(label)), start.y}, label, theme::quiet_text);
  }
}

void histogram_lines(ImVec2 start, ImVec2 room, const Survey& survey, const ImageInfo& picture) {
  // Pure black and white are often most of a picture, and would flatten the rest.
  std::uint32_t tallest = 1;
  for (const auto& counts : survey.histogram)
    tallest = std::max(tallest, *std::max_element(counts.begin() + 1, counts.end() - 1));
  // A range of few levels leaves the bins between them empty.
  const double last_bin = static_cast<double>(survey.histogram.front().size()) - 1;
  const bool sparse = picture.depth() != Depth::f32 &&
                      (survey.counted.high - survey.counted.low) * full_scale(picture.depth()) < last_bin - 0.5;
  const double bins_a_level = last_bin / ((survey.counted.high - survey.counted.low) * full_scale(picture.depth()));
  for (std::size_t channel = 0; channel < (picture.gray ? 1 : survey.histogram.size()); ++channel) {
    const auto& counts = survey.histogram[channel];
    const auto point = [&](std::size_t bin) {
      const float share = std::min(static_cast<float>(counts[bin]) / static_cast<float>(tallest), 1.0F);
      return ImVec2{start.x + room.x * static_cast<float>(static_cast<double>(bin) / last_bin),
                    start.y + room.y * (1 - share)};
    };
    // Line by line, since the joins of a path overshoot at a spike.
    for (std::size_t bin = 1, last = 0; bin < counts.size(); ++bin) {
      if (sparse && counts[bin] == 0 && static_cast<double>(bin - last) < bins_a_level + 1) continue;
      ImGui::GetWindowDrawList()->AddLine(point(std::exchange(last, bin)), point(bin),
                                          rgb(picture.gray ? theme::text : channel_colours[channel], 0.9F), px(1));
    }
  }
}

// A point may be dragged past either end of the axis, which follows once it is let go.
void point_handles(ImVec2 start, float width, Range axis, Depth depth, DisplayRange& range) {
  std::optional<Range> held;
  for (const bool white : {false, true}) {
    Range points = range.points();
    double& point = white ? points.high : points.low;
    const auto share = static_cast<float>(std::clamp((point - axis.low) / (axis.high - axis.low), 0.0, 1.0));
    const float x = start.x + width * share;
    ImGui::SetCursorScreenPos({x - px(9), start.y - px(4)});
    ImGui::InvisibleButton(white ? "white" : "black", {px(18), px(18)});
    tooltip(white ? "Drag the white point" : "Drag the black point");
    const bool lit = ImGui::IsItemActive() || ImGui::IsItemHovered();
    if (ImGui::IsItemActive()) {
      held = axis;
      point = std::lerp(axis.low, axis.high, (ImGui::GetMousePos().x - start.x) / width);
      if (depth != Depth::f32) point = std::round(std::clamp(point, 0.0, 1.0) * full_scale(depth)) / full_scale(depth);
      if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1) && points.low < points.high) range.choose(points);
    }
    const std::array<ImVec2, 3> corners{{{x, start.y}, {x + px(6), start.y + px(9)}, {x - px(6), start.y + px(9)}}};
    ImGui::GetWindowDrawList()->AddTriangleFilled(corners[0], corners[1], corners[2],
                                                  rgb(lit     ? theme::accent
                                                      : white ? theme::text
                                                              : 0));
    ImGui::GetWindowDrawList()->AddTriangle(corners[0], corners[1], corners[2], rgb(theme::text), px(1));
  }
  range.hold_axis(held);
}

}  // namespace

float badge(ImVec2 position, float alignment, std::string_view words, unsigned colour) {
  const ImVec2 padding{px(9), px(5)};
  const ImVec2 size{text_width(words) + 2 * padding.x, ImGui::GetTextLineHeight() + 2 * padding.y};
  draw_text(plate({position.x - alignment * size.x, position.y}, size, padding), words, colour);
  return size.y;
}

float histogram_readout(ImVec2 top_right, const Survey& survey, const ImageInfo& picture, DisplayRange& range) {
  const float line = ImGui::GetTextLineHeightWithSpacing();
  const ImVec2 room{px(256), px(90)};
  const ImVec2 size{room.x + px(20), room.y + px(28) + 3 * line};
  const ImVec2 start = plate({top_right.x - size.x, top_right.y}, size, {px(10), px(10)});
  const Depth depth = picture.depth();
  histogram_lines(start, room, survey, picture);
  const float base = start.y + room.y + px(2);
  ImGui::GetWindowDrawList()->AddLine({start.x, base}, {start.x + room.x, base}, rgb(theme::field_active), px(1));
  point_handles({start.x, base}, room.x, survey.counted, depth, range);
  axis_labels({start.x, base + px(11)}, room.x, survey.counted, depth);
  const std::string mean =
      depth == Depth::f32 ? sample_text(survey.mean, depth) : fmt::format("{:.1f}", survey.mean * full_scale(depth));
  draw_text({start.x, base + px(11) + line}, fmt::format("least {}, greatest {}", sample_text(survey.extent.low, depth),
                                                         sample_text(survey.extent.high, depth)));
  draw_text({start.x, base + px(11) + 2 * line}, "mean " + mean);
  return size.y;
}

float map_legend(ImVec2 top_left, const DisplayRange& range, Depth depth) {
  const ImVec2 strip{px(208), px(10)};
  const ImVec2 size{strip.x + px(20), strip.y + px(18) + ImGui::GetTextLineHeight()};
  const ImVec2 start = plate(top_left, size, {px(10), px(9)});
  const MapStops& stops = stops_of(range.map);
  const float step = strip.x / static_cast<float>(stops.size() - 1);
  for (std::size_t stop = 0; stop + 1 < stops.size(); ++stop) {
    const float left = start.x + step * static_cast<float>(stop);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({left, start.y}, {left + step, start.y + strip.y},
                                                        rgb(stops[stop]), rgb(stops[stop + 1]), rgb(stops[stop + 1]),
                                                        rgb(stops[stop]));
  }
  axis_labels({start.x, start.y + strip.y + px(3)}, strip.x,
              range.channel == ShownChannel::alpha ? Range{} : range.points(), depth);
  return size.y;
}

std::string describe_range(const DisplayRange& range, Depth depth) {
  return fmt::format("{} range: {} to {}", range.automatic() ? "Automatic" : "Display",
                     sample_text(range.points().low, depth), sample_text(range.points().high, depth));
}

void pixel_readout(ImVec2 top_right, const Shown& shown, const Viewport& viewport, std::optional<Point> cursor) {
  const float line = ImGui::GetTextLineHeightWithSpacing();
  const Image& input = shown.input;
  const ImageInfo& output = shown.info();
  const float pitch = px(input.depth() == Depth::f32 || output.depth() == Depth::f32 ? 76 : 44);
  const ImVec2 size{px(100) + 4 * pitch, 3 * line + px(12)};
  const ImVec2 start = plate({top_right.x - size.x, top_right.y}, size, {px(10), px(8)});
  const auto cell = [&](int row, std::size_t channel, std::string_view words, unsigned colour) {
    const float right = top_right.x - px(10) - pitch * static_cast<float>(3 - channel);
    draw_text({right - text_width(words), start.y + line * static_cast<float>(row)}, words, colour);
  };
  const auto values = [&](int row, const Rgba& pixel, Depth depth) {
    for (std::size_t channel = 0; channel < pixel.size(); ++channel) {
      cell(row, channel, sample_text(pixel[channel], depth), theme::text);
    }
  };
  for (std::size_t channel = 0; channel < 4; ++channel) {
    cell(0, channel, std::string_view("RGBA").substr(channel, 1), channel_colours[channel]);
  }
  draw_text({start.x, start.y + line}, "in", theme::quiet_text);
  draw_text({start.x, start.y + 2 * line}, "out", theme::quiet_text);
  if (!cursor) return;

  if (const auto at = viewport.pixel_at(*cursor, input.size())) values(1, input.pixel(at->x, at->y), input.depth());
  if (const auto at = viewport.pixel_at(*cursor, output.size); at && shown.result != nullptr) {
    draw_text(start, fmt::format("{}, {}", at->x, at->y));
    values(2, shown.result_pixel(*at), output.depth());
  }
}

}  // namespace clview::viewer
