#include "cli/chart/chart.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/filters/parameter.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"
#include "system/files/files.hpp"

namespace clview {
namespace {

// Okabe and Ito's, which colour-blind readers can tell apart.
constexpr std::array<std::string_view, Chart::most_curves> curve_colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                                         "#e69f00", "#56b4e9", "#000000", "#888888"};
constexpr int page_width = 900;
constexpr int plot_top = 66;
constexpr int plot_bottom = 346;
constexpr int legend_top = plot_bottom + 64;
constexpr int legend_pitch = 20;
constexpr std::size_t longest_label = 130;
constexpr double widest_linear_span = 20;

// Cut to fit, as UTF-8, and with nothing that XML would misread or refuse.
std::string as_xml(std::string text) {
  if (text.size() > longest_label) text = text.substr(0, longest_label - 2) + "…";
  text = nlohmann::json::parse(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::ignore));
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
  return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

std::string svg_text(double x, double y, const std::string& words, std::string_view attributes = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, as_xml(words));
}

struct ChartAxis {
  std::vector<Tick> ticks;
  bool logarithmic = false;

  // From 0 at the first tick to 1 at the last.
  [[nodiscard]] double share(double value) const {
    const double low = ticks.front().position;
    const double high = ticks.back().position;
    if (low == high) return 0.5;
    return logarithmic ? std::log(std::max(value, low) / low) / std::log(high / low) : (value - low) / (high - low);
  }
};

ChartAxis linear_axis(Range range) {
  const double rough = range.high > range.low ? (range.high - range.low) / 6 : 1;
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  const double step = decade * (rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : rough > decade ? 2 : 1);
  ChartAxis axis;
  for (auto i = std::llround(std::floor(range.low / step)); i <= std::llround(std::ceil(range.high / step)); ++i)
    axis.ticks.push_back({static_cast<double>(i) * step, fmt::format("{:g}", static_cast<double>(i) * step)});
  return axis;
}

ChartAxis time_axis(Range range) {
  if (range.high <= widest_linear_span * range.low || range.low <= 0) return linear_axis({0, range.high});
  ChartAxis axis{.logarithmic = true};
  for (auto power = std::lround(std::floor(std::log10(range.low)));
       axis.ticks.empty() || axis.ticks.back().position < range.high; ++power) {
    for (const double digit : {1, 2, 5}) {
      const double value = digit * std::pow(10, power);
      if (value <= range.low) axis.ticks.clear();
      if (axis.ticks.empty() || axis.ticks.back().position < range.high)
        axis.ticks.push_back({value, fmt::format("{:g}", value)});
    }
  }
  return axis;
}

Range range_along(const Plot& plot, int axis) {
  Range range{HUGE_VAL, -HUGE_VAL};
  for (const auto& curve : plot.curves) {
    for (const Plot::Line& line : curve) {
      for (const auto& point : line) range = {std::min(range.low, point[axis]), std::max(range.high, point[axis])};
    }
  }
  return range.low <= range.high ? range : Range{};
}

std::string draw_plot(const Plot& plot, double left, double right) {
  const ChartAxis across = plot.x_ticks.empty() ? linear_axis(range_along(plot, 0)) : ChartAxis{plot.x_ticks};
  const ChartAxis up = time_axis(range_along(plot, 1));
  const auto x_of = [&](double value) { return std::lerp(left, right, across.share(value)); };
  const auto y_of = [&](double value) { return std::lerp(plot_bottom, plot_top, up.share(value)); };
  constexpr std::string_view centred = R"(text-anchor="middle")";

  std::string svg;
  for (const auto& [position, label] : up.ticks) {
    svg += fmt::format("<path d=\"M{} {:.1f}H{}\" stroke=\"#e2e2e2\"/>\n", left, y_of(position), right);
    svg += svg_text(left - 7, y_of(position) + 4, label, R"(text-anchor="end")");
  }
  for (const auto& [position, label] : across.ticks) {
    svg += fmt::format("<path d=\"M{:.1f} {}v5\" stroke=\"#333\"/>\n", x_of(position), plot_bottom);
    svg += svg_text(x_of(position), plot_bottom + 18, label, centred);
  }
  svg += fmt::format("<path d=\"M{} {}V{}H{}\" fill=\"none\" stroke=\"#333\"/>\n", left, plot_top, plot_bottom, right);
  svg += svg_text((left + right) / 2, plot_bottom + 38, plot.x_title, centred);
  svg += svg_text(-(plot_top + plot_bottom) / 2.0, left - 44, plot.y_title + (up.logarithmic ? ", logarithmic" : ""),
                  fmt::format("{} transform=\"rotate(-90)\"", centred));

  for (std::size_t index = 0; index < plot.curves.size(); ++index) {
    const std::string_view colour = curve_colours.at(index);
    for (const Plot::Line& line : plot.curves[index]) {
      std::string points;
      for (const auto& [x, y] : line) {
        points += fmt::format("{:.1f},{:.1f} ", x_of(x), y_of(y));
        if (plot.marks_points || line.size() == 1)
          svg += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"2.5\" fill=\"{}\"/>\n", x_of(x), y_of(y), colour);
      }
      svg += fmt::format(
          "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"1.4\" stroke-linejoin=\"round\"/>\n",
          points, colour);
    }
  }
  return svg;
}

}  // namespace

void check_chart_name(const std::filesystem::path& path) {
  if (lower_case(path.extension().string()) != ".svg")
    throw UsageError("cannot draw a chart as {}; give a name that ends in .svg", path.string());
  const OutputFile never_committed(path, Existing::replace);
}

void write_chart(const std::filesystem::path& path, const Chart& chart) {
  const std::size_t height = legend_top + legend_pitch * chart.legend.size();
  std::string svg =
      fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                  R"(font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222">)"
                  "\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
                  page_width, height);
  svg += svg_text(20, 26, chart.title, R"(font-size="15" font-weight="bold")");
  svg += svg_text(20, 45, chart.subtitle, R"(fill="#555")");
  const double pitch = page_width / static_cast<double>(chart.plots.size());
  for (double left = 0; const Plot& plot : chart.plots) {
    svg += draw_plot(plot, left + 68, left + pitch - 24);
    left += pitch;
  }
  for (std::size_t index = 0; index < chart.legend.size(); ++index) {
    const auto y = static_cast<double>(legend_top + legend_pitch * index);
    svg += fmt::format("<path d=\"M20 {}h22\" stroke=\"{}\" stroke-width=\"3\"/>\n", y - 4, curve_colours.at(index));
    svg += svg_text(50, y, chart.legend[index]);
  }
  write_file(path, svg + "</svg>\n");
}

}  // namespace clview
