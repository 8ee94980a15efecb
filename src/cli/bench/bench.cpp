#include "cli/bench/bench.hpp"

#include <algorithm>
#include <cstdio>

#include "cli/bench/report.hpp"
#include "cli/commands/input.hpp"
#include "core/image/test_pattern.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/sweep.hpp"
#include "core/statistics.hpp"
#include "system/clock.hpp"
#include "system/files/streams.hpp"

namespace clview {
namespace {

constexpr std::string_view default_chain = "rotate:30,border=black\ngaussian:1.5\nconvolve:sharpen";
constexpr double warm_up_ms = 50;  // long enough for a GPU to raise its clocks
constexpr double timing_ms = 500;
constexpr int fewest_runs = 5;
constexpr int most_runs = 1000;

Spread spread_of(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return {times.front(), percentile(times, 50), percentile(times, 95)};
}

std::shared_ptr<const Image> make_noise(Size size, const std::vector<std::string>& kinds) {
  const auto wanted = [&](std::string_view kind) { return std::ranges::contains(kinds, kind); };
  Depth depth = Depth::u8;
  for (const Depth deeper : {Depth::u16, Depth::f32}) {
    if (wanted(name(deeper))) depth = deeper;
  }
  const PixelFormat format{channel_count(wanted("gray"), wanted("translucent")), depth};
  return std::make_shared<const Image>(make_picture(size, format, Pattern::noise));
}

Measurement measure(Session& session, Pipeline& pipeline, std::optional<int> runs) {
  const auto run_once = [&] {
    const auto start = Clock::now();
    pipeline.enqueue();
    session.queue().finish();
    return milliseconds_since(start);
  };
  run_once();  // some drivers compile again at the first launch
  for (const auto start = Clock::now(); milliseconds_since(start) < warm_up_ms;) run_once();

  Measurement result{.chain = to_text(pipeline.job().chain), .method = pipeline.method()};
  result.stages = pipeline.stage_times();
  std::vector<double> wall;
  std::vector<double> device;
  std::vector<std::vector<double>> by_stage(result.stages.size());
  const auto start = Clock::now();
  while (result.runs < runs.value_or(milliseconds_since(start) < timing_ms ? most_runs : fewest_runs)) {
    ++result.runs;
    wall.push_back(run_once());
    const std::vector<StageTime> stages = pipeline.stage_times();
    device.push_back(0);
    for (std::size_t i = 0; i < stages.size(); ++i) {
      by_stage.at(i).push_back(stages[i].device_ms);
      device.back() += stages[i].device_ms;
    }
  }
  result.wall_ms = spread_of(wall);
  result.device_ms = spread_of(device);
  for (std::size_t i = 0; i < by_stage.size(); ++i) result.stages[i].device_ms = spread_of(by_stage[i]).median;
  return result;
}

double median_copy_ms(Pipeline& pipeline) {
  std::vector<double> times(11);
  for (double& time : times) time = pipeline.time_copy_ms();
  return spread_of(times).median;
}

}  // namespace

int run_bench(const CommonOptions& common, const BenchOptions& options) {
  if (!options.chart.empty()) check_chart_name(options.chart);
  const Chain chain = common.chain_given ? common.chain : parse_chain(default_chain);
  Sweep sweep{"", {{0.0, chain}}};
  if (!options.sweep.empty()) sweep = make_sweep(chain, options.sweep);
  Session session(choose_device(list_platforms(), common.device));
  const auto image = options.size ? make_noise(*options.size, options.noise) : read_input(options.image);
  Pipeline pipeline(session);

  BenchReport report{session.device().name, session.device().driver_version, image->info, sweep.key,
                     options.methods.size()};
  for (const SweepPoint& point : sweep.points) {
    for (const Method method : options.methods) {
      pipeline.load({image, point.chain, common.settings, method}, {.specialise = true, .low_memory = false});
      report.measurements.emplace_back(measure(session, pipeline, options.runs)).swept_value = point.value;
      if (report.measurements.size() == 1) report.copy_ms = median_copy_ms(pipeline);
      if (options.json) continue;
      (options.csv ? print_newest_as_csv : print_newest_as_text)(report);
      std::fflush(results_file());
    }
  }
  if (options.json) print_json(report, !options.sweep.empty() || options.methods.size() > 1);
  if (!options.chart.empty()) write_chart(options.chart, chart_of(report));
  return 0;
}

}  // namespace clview
