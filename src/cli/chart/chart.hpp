#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace clview {

struct Tick {
  double position = 0;
  std::string label;
};

// Times in milliseconds against something, with a curve for each entry of the legend.
struct Plot {
  using Line = std::vector<std::array<double, 2>>;

  std::string x_title;
  std::string y_title;
  std::vector<Tick> x_ticks;              // none: round numbers
  std::vector<std::vector<Line>> curves;  // each in one piece or several
  bool marks_points = false;
};

struct Chart {
  static constexpr std::size_t most_curves = 8;

  std::string title;
  std::string subtitle;
  std::vector<std::string> legend;
  std::vector<Plot> plots;  // side by side
};

// Throws unless the name ends in .svg and can be written.
void check_chart_name(const std::filesystem::path& path);

void write_chart(const std::filesystem::path& path, const Chart& chart);

}  // namespace clview
