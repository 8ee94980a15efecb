#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/chart/chart.hpp"
#include "compute/pipeline.hpp"

namespace clview {

struct Spread {
  double min = 0;
  double median = 0;
  double p95 = 0;
};

// One chain, timed by one method.
struct Measurement {
  std::string chain;
  Value swept_value;
  Method method = Method::automatic;
  int runs = 0;
  Spread wall_ms;
  Spread device_ms;
  std::vector<StageTime> stages;  // with median times
};

struct BenchReport {
  std::string device;
  std::string driver;
  ImageInfo info;
  std::string swept_key;    // empty without --sweep
  std::size_t methods = 1;  // measurements for each value
  double copy_ms = 0;
  std::vector<Measurement> measurements;
};

// Each prints the newest measurement, under a heading if it is the first, so that a long sweep shows its progress.
void print_newest_as_text(const BenchReport& report);
void print_newest_as_csv(const BenchReport& report);

// One object: the only measurement, or with `several` a list of them under "measurements".
void print_json(const BenchReport& report, bool several);

// Of a sweep: a curve for each method.
Chart chart_of(const BenchReport& report);

}  // namespace clview
