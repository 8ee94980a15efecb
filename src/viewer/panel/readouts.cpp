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
  return fmt::format("{:.0f}", value * (depth == Depth::u8 ? 255 : 65535));
}

}  // namespace

float badge(ImVec2 position, float alignment, std::string_view words, unsigned colour) {
  const ImVec2 padding{px(9), px(5)};
  const ImVec2 size{text_width(words) + 2 * padding.x, ImGui::GetTextLineHeight() + 2 * padding.y};
  draw_text(plate({position.x - alignment * size.x, position.y}, size, padding), words, colour);
  return size.y;
}

float histogram_readout(ImVec2 top_right, const Histogram& histogram) {
  const ImVec2 size{px(276), px(110)};
  const float padding = px(10);
  const ImVec2 start = plate({top_right.x - size.x, top_right.y}, size, {padding, padding});
  const ImVec2 room{size.x - 2 * padding, size.y - 2 * padding};

  // Pure black and white are often most of a picture, and would flatten the rest.
  std::uint32_t tallest = 1;
  for (const auto& counts : histogram)
    tallest = std::max(tallest, *std::max_element(counts.begin() + 1, counts.end() - 1));

  ImDrawList* list = ImGui::GetWindowDrawList();
  for (std::size_t channel = 0; channel < histogram.size(); ++channel) {
    const auto& counts = histogram[channel];
    const auto point = [&](std::size_t bin) {
      const float share = std::min(static_cast<float>(counts[bin]) / static_cast<float>(tallest), 1.0F);
      return ImVec2{start.x + room.x * static_cast<float>(bin) / static_cast<float>(counts.size() - 1),
                    start.y + room.y * (1 - share)};
    };
    // Line by line, since the joins of a path overshoot at a spike.
    for (std::size_t bin = 1; bin < counts.size(); ++bin) {
      list->AddLine(point(bin - 1), point(bin), rgb(channel_colours[channel], 0.9F), px(1));
    }
  }
  return size.y;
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
