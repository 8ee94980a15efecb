#include "cli/report/report.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/chart/chart.hpp"
#include "cli/report/read_recording.hpp"
#include "core/statistics.hpp"
#include "system/error.hpp"
#include "system/files/files.hpp"
#include "system/files/streams.hpp"

namespace clview {
namespace {

using Json = nlohmann::ordered_json;

using viewer::SettingSummary;

// More points than this would not show, and make the file large.
constexpr std::size_t most_points = 800;

struct Recordings {
  std::vector<ReadRecording> files;
  std::vector<SettingSummary> settings;
  std::vector<std::pair<std::size_t, std::size_t>> places;  // of each setting: its file, and its place there
};

Recordings read_recordings(const std::vector<std::filesystem::path>& paths) {
  Recordings all;
  for (const std::filesystem::path& path : paths) {
    all.files.push_back(read_recording(path));
    for (std::size_t place = 0; SettingSummary& summary : all.files.back().tallies.summaries()) {
      summary.file = path.string();
      all.settings.push_back(std::move(summary));
      all.places.emplace_back(all.files.size() - 1, place++);
    }
  }
  return all;
}

// A line for each stretch of the setting. Where frames crowd, the quickest and the slowest stand for the rest.
std::vector<Plot::Line> over_time(const ReadRecording& recording, std::size_t setting) {
  const auto& frames = recording.frames;
  const auto crowd = static_cast<std::ptrdiff_t>(2 * frames.size() / most_points + 1);
  const auto is_other = [&](const ReadRecording::Frame& frame) { return frame.setting != setting; };
  std::vector<Plot::Line> lines;
  for (auto first = frames.begin(); (first = std::find_if_not(first, frames.end(), is_other)) != frames.end();) {
    Plot::Line& line = lines.emplace_back();
    for (const auto end = std::find_if(first, frames.end(), is_other); first != end;
         first += std::min(crowd, end - first)) {
      const auto [least, most] = std::minmax_element(first, first + std::min(crowd, end - first),
                                                     [](const auto& a, const auto& b) { return a.ms < b.ms; });
      for (const auto frame : std::set{least, most}) line.push_back({frame->seconds, frame->ms});
    }
  }
  return lines;
}

// Each further nine, from 90 to 99 and on, is one step along the axis.
double nines(double percent) { return 2 - std::log10(100 - percent); }

Plot::Line by_percentile(const ReadRecording& recording, std::size_t setting) {
  std::vector<double> times;
  for (const ReadRecording::Frame& frame : recording.frames) {
    if (frame.setting == setting) times.push_back(frame.ms);
  }
  std::ranges::sort(times);
  Plot::Line line;
  const double furthest = std::min(std::log10(static_cast<double>(times.size())), 4.0);
  constexpr int steps = 200;
  for (int step = 0; step <= steps; ++step) {
    const double along = furthest * step / steps;
    line.push_back({along, percentile(times, 100 - std::pow(10, 2 - along) + 1e-9)});
  }
  return line;
}

Chart chart_of(const Recordings& all) {
  std::set<std::string> devices;
  std::set<std::string> chains;
  for (const ReadRecording& file : all.files) devices.insert(file.device);
  for (const SettingSummary& summary : all.settings) chains.insert(summary.setting.chain);
  Chart chart{.title = "Frame times" + (devices.size() > 1 || devices.contains("") ? "" : " on " + *devices.begin()),
              .subtitle = chains.size() > 1 ? "" : *chains.begin(),
              .plots = {{"time (s)", "frame time (ms)"}, {"percentile", "frame time (ms)"}}};
  const std::vector<std::size_t> shown = viewer::main_settings(all.settings, Chart::most_curves);
  double furthest = 0;
  for (const std::size_t index : shown) {
    const SettingSummary& summary = all.settings[index];
    const auto [file, setting] = all.places[index];
    const double first_ms = all.settings[shown.front()].frames.p50_ms;
    const std::string ratio =
        index == shown.front() || first_ms <= 0 ? "" : fmt::format(" ({:.2f}x)", summary.frames.p50_ms / first_ms);
    chart.legend.push_back(fmt::format("median {:.4g} ms{} over {} frames: {}", summary.frames.p50_ms, ratio,
                                       summary.frames.frames, label_of(summary, all.settings)));
    chart.plots[0].curves.push_back(over_time(all.files[file], setting));
    chart.plots[1].curves.push_back({by_percentile(all.files[file], setting)});
    furthest = std::max(furthest, chart.plots[1].curves.back().back().back()[0]);
  }
  for (const double percent : {0.0, 50.0, 90.0, 99.0, 99.9, 99.99}) {
    chart.plots[1].x_ticks.push_back({nines(percent), fmt::format("{}", percent)});
    if (nines(percent) > std::max(furthest - 1e-6, 0.5)) break;
  }
  return chart;
}

void print_as_json(const Recordings& all, const ReportOptions& options) {
  Json report{{"files", Json::array()}, {"settings", Json::array()}};
  for (std::size_t index = 0; index < all.files.size(); ++index) {
    Json& entry = report["files"].emplace_back(
        Json{{"file", options.recordings[index].string()}, {"device", all.files[index].device}});
    entry.update(to_json(all.files[index].tallies.pooled()));
  }
  for (const auto& [file, setting, frames, kernels] : all.settings) {
    Json& entry = report["settings"].emplace_back(
        Json{{"file", file}, {"method", setting.method}, {"interop", setting.interop}, {"chain", setting.chain}});
    if (setting.size.width > 0) entry.update({{"width", setting.size.width}, {"height", setting.size.height}});
    entry.update(to_json(frames));
    entry.update({{"ratio", frames.p50_ms / all.settings.front().frames.p50_ms}, {"kernels_p50_ms", kernels.p50_ms}});
  }
  fmt::print(results_file(), "{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

int run_report(const ReportOptions& options) {
  if (!options.chart.empty()) check_chart_name(options.chart);
  if (std::ranges::any_of(options.recordings,
                          [&](const auto& path) { return !options.chart.empty() && same_file(path, options.chart); }))
    throw Error("{} is an input, and would be replaced; choose another name", options.chart.string());
  const Recordings all = read_recordings(options.recordings);
  if (options.json) {
    print_as_json(all, options);
  } else {
    for (std::size_t index = 0; index < all.files.size(); ++index) {
      const ReadRecording& file = all.files[index];
      fmt::print(results_file(), "{}{}: {}\n", options.recordings[index].string(),
                 file.device.empty() ? "" : ", on " + file.device, to_text(file.tallies.pooled()));
    }
    fmt::print(results_file(), "\n{}", to_table(all.settings));
  }
  if (!options.chart.empty()) write_chart(options.chart, chart_of(all));
  return 0;
}

}  // namespace clview
