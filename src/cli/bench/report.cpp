#include "cli/bench/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"
#include "system/files/streams.hpp"

namespace clview {
namespace {

using Json = nlohmann::ordered_json;

double megapixels_a_second(const BenchReport& report, const Measurement& measurement) {
  return static_cast<double>(report.info.size.pixels()) / 1000 / measurement.wall_ms.median;
}

double copy_ratio(const BenchReport& report, const Measurement& measurement) {
  return report.copy_ms > 0 ? measurement.device_ms.median / report.copy_ms : 0;
}

// The first method's, for the same chain.
const Measurement& first_beside(const BenchReport& report, const Measurement& measurement) {
  return report.measurements[(&measurement - report.measurements.data()) / report.methods * report.methods];
}

double speed_ratio(const BenchReport& report, const Measurement& measurement) {
  return first_beside(report, measurement).wall_ms.median / measurement.wall_ms.median;
}

void print_speed_ratios(const BenchReport& report) {
  if (report.methods == 1 || report.measurements.size() % report.methods != 0) return;
  std::vector<std::string> clauses;
  for (const Measurement& other : std::span(report.measurements).last(report.methods - 1))
    clauses.push_back(fmt::format("{} is {:.2f}x", name(other.method), speed_ratio(report, other)));
  fmt::print(results_file(), "{} as fast as {}\n\n", fmt::join(clauses, " and "),
             name(first_beside(report, report.measurements.back()).method));
}

Json to_json(const Spread& spread) { return {{"min", spread.min}, {"median", spread.median}, {"p95", spread.p95}}; }

Json to_json(const BenchReport& report, const Measurement& measurement) {
  Json stages = Json::array();
  for (const StageTime& stage : measurement.stages) {
    stages.push_back({{"filter", stage.filter}, {"work_group", stage.work_group}, {"device_ms", stage.device_ms}});
  }
  Json object{{"device", report.device},
              {"driver", report.driver},
              {"method", name(measurement.method)},
              {"chain", measurement.chain},
              {"width", report.info.size.width},
              {"height", report.info.size.height},
              {"depth", name(report.info.depth())},
              {"opaque", report.info.opaque},
              {"gray", report.info.gray},
              {"runs", measurement.runs},
              {"wall_ms", to_json(measurement.wall_ms)},
              {"device_ms", to_json(measurement.device_ms)},
              {"megapixels_per_s", megapixels_a_second(report, measurement)},
              {"copy_ms", report.copy_ms},
              {"copy_ratio", copy_ratio(report, measurement)},
              {"stages", stages}};
  if (report.methods > 1) object["speed_ratio"] = speed_ratio(report, measurement);
  const double* number = std::get_if<double>(&measurement.swept_value);
  if (!report.swept_key.empty()) {
    object["sweep"] = {{"key", report.swept_key},
                       {"value", number != nullptr ? Json(*number) : Json(to_text(measurement.swept_value))}};
  }
  return object;
}

std::string work_group_text(const StageTime& stage) {
  if (stage.fused) return "fused";
  return stage.work_group[0] == 0 ? "auto" : fmt::format("{}x{}", stage.work_group[0], stage.work_group[1]);
}

}  // namespace

void print_newest_as_text(const BenchReport& report) {
  const Measurement& newest = report.measurements.back();
  if (report.measurements.size() == 1) {
    const ImageInfo& picture = report.info;
    fmt::print(results_file(), "{}, driver {}\n{}x{}, depth {}, {}{}; a plain device copy takes {:.3f} ms\n",
               report.device, report.driver, picture.size.width, picture.size.height, name(picture.depth()),
               picture.opaque ? "opaque" : "translucent", picture.gray ? " gray" : "", report.copy_ms);
    fmt::print(results_file(), "\n{:<8}{:>6}{:>10}{:>10}{:>10}{:>11}{:>10}{:>8}  {:<7} {}\n", "method", "runs",
               "wall min", "median", "p95", "device ms", "MP/s", "x copy", "group", "filter");
  }
  const bool one_stage = newest.stages.size() == 1;
  fmt::print(results_file(), "{:<8}{:>6}{:>10.3f}{:>10.3f}{:>10.3f}{:>11.3f}{:>10.1f}{:>8.1f}  {:<7} {}\n",
             name(newest.method), newest.runs, newest.wall_ms.min, newest.wall_ms.median, newest.wall_ms.p95,
             newest.device_ms.median, megapixels_a_second(report, newest), copy_ratio(report, newest),
             one_stage ? work_group_text(newest.stages[0]) : "", one_stage ? newest.chain : "(whole chain)");
  for (const StageTime& stage : std::span(newest.stages).first(one_stage ? 0 : newest.stages.size())) {
    fmt::print(results_file(), "{:>55.3f}{:20}{:<7} {}\n", stage.device_ms, "", work_group_text(stage), stage.filter);
  }
  print_speed_ratios(report);
}

void print_newest_as_csv(const BenchReport& report) {
  const Measurement& newest = report.measurements.back();
  const bool swept = !report.swept_key.empty();
  if (report.measurements.size() == 1) {
    fmt::print(results_file(),
               "{}method,width,height,depth,runs,wall_min_ms,wall_median_ms,wall_p95_ms,device_min_ms,device_median_ms,"
               "device_p95_ms,megapixels_per_s,copy_ratio,chain,device\n",
               swept ? report.swept_key + ',' : "");
  }
  if (swept) fmt::print(results_file(), "{},", to_text(newest.swept_value));
  fmt::print(results_file(), "{},{},{},{},{},", name(newest.method), report.info.size.width, report.info.size.height,
             name(report.info.depth()), newest.runs);
  for (const Spread& spread : {newest.wall_ms, newest.device_ms}) {
    fmt::print(results_file(), "{:.4f},{:.4f},{:.4f},", spread.min, spread.median, spread.p95);
  }
  fmt::print(results_file(), "{:.2f},{:.2f},{},{}\n", megapixels_a_second(report, newest), copy_ratio(report, newest),
             in_quotes(newest.chain), in_quotes(report.device));
}

Chart chart_of(const BenchReport& report) {
  const auto [width, height] = report.info.size;
  Chart chart{.title = fmt::format("Time against {} on {}", report.swept_key, report.device),
              .subtitle = fmt::format("{}x{}, depth {}; the first point is {}", width, height,
                                      name(report.info.depth()), report.measurements.front().chain)};
  Plot& plot =
      chart.plots.emplace_back(Plot{.x_title = report.swept_key, .y_title = "median time (ms)", .marks_points = true});
  const bool numbers = std::ranges::all_of(
      report.measurements, [](const Measurement& m) { return std::holds_alternative<double>(m.swept_value); });
  for (std::size_t method = 0; method < std::min(report.methods, Chart::most_curves); ++method) {
    chart.legend.emplace_back(name(report.measurements[method].method));
    Plot::Line line;
    for (std::size_t i = method; i < report.measurements.size(); i += report.methods) {
      const Measurement& point = report.measurements[i];
      line.push_back(
          {numbers ? std::get<double>(point.swept_value) : static_cast<double>(line.size()), point.wall_ms.median});
      if (!numbers && method == 0) plot.x_ticks.push_back({line.back()[0], to_text(point.swept_value)});
    }
    std::ranges::sort(line);
    plot.curves.push_back({line});
  }
  return chart;
}

void print_json(const BenchReport& report, bool several) {
  Json all = Json::array();
  for (const Measurement& measurement : report.measurements) all.push_back(to_json(report, measurement));
  const Json object = several ? Json{{"measurements", all}} : all.front();
  fmt::print(results_file(), "{}\n", object.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace clview
