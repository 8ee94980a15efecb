#include "compute/custom/tuner.hpp"

#include <algorithm>

#include "core/parse/chain_text.hpp"
#include "core/reference/difference.hpp"
#include "core/statistics.hpp"
#include "system/clock.hpp"

namespace clview {
namespace {

constexpr double timing_ms = 150;
constexpr std::size_t fewest_timings = 3;
constexpr std::size_t most_timings = 200;
// A variant whose run takes this long, and this many times the first one's, is taken never to end.
constexpr double endless_ms = 20'000;
constexpr double endless_ratio = 50;

std::string group_text(const CustomInterface& kernel, std::array<std::size_t, 2> group) {
  if (group[0] == 0) return "auto";
  return kernel.dimensions == 1 ? std::to_string(group[0]) : fmt::format("{}x{}", group[0], group[1]);
}

std::vector<Filter> with_each_group(const Filter& filter, const CustomInterface& kernel, const DeviceLimits& limits) {
  std::vector<Filter> candidates{filter};
  for (std::size_t items = 64; items <= std::min<std::size_t>(limits.work_group_size, 1024); items *= 2) {
    for (std::size_t across = kernel.dimensions == 1 ? items : 8; across <= items; across *= 2) {
      const std::array group{across, items / across};
      const bool odd_shape = kernel.dimensions == 2 && (across > 128 || group[1] > 2 * across);
      // A kernel that cannot know where the picture ends must not be launched past it.
      const bool safe = kernel.knows_size || (kernel.range[0] % group[0] == 0 && kernel.range[1] % group[1] == 0);
      if (!odd_shape && safe && group != kernel.group && !kernel.requires_group)
        set_value(candidates.emplace_back(filter), "group", group_text(kernel, group));
    }
  }
  return candidates;
}

class Tuner {
 public:
  Tuner(Session& session, const TuneRequest& request)
      : session_(session), request_(request), pipeline_(session), expected_(request.expected) {}

  std::vector<Variant> run() {
    std::vector<Filter> candidates = request_.candidates;
    const Filter& given = request_.job.chain.at(request_.filter_index);
    if (candidates.empty() || !expected_) load(given);
    if (candidates.empty()) candidates = with_each_group(given, kernel(), session_.device().limits);
    if (!expected_) expected_ = std::make_shared<const Image>(run_once());

    std::vector<Variant> variants;
    for (const Filter& filter : candidates) {
      if (request_.report) request_.report(variants.size(), candidates.size());
      Variant& variant = variants.emplace_back(Variant{filter});
      try {
        measure(variant);
      } catch (const Abandoned&) {
        throw;
      } catch (const std::exception& error) {
        variant.status = Variant::Status::failed;
        variant.problem = describe(error);
      }
    }
    std::ranges::stable_sort(variants, {}, [](const Variant& v) { return std::pair(v.status, v.device_ms); });
    return variants;
  }

 private:
  void load(const Filter& filter) {
    Job job = request_.job;
    job.chain.at(request_.filter_index) = filter;
    pipeline_.load(job, {.low_memory = false}, request_.control.stop);
  }

  const CustomInterface& kernel() const { return *pipeline_.custom_interface(static_cast<int>(request_.filter_index)); }

  Image run_once() {
    const Clock::time_point start = Clock::now();
    RunControl control = request_.control;
    control.report = [&](Progress /*progress*/) {
      if (longest_ms_ && milliseconds_since(start) > *longest_ms_)
        throw Error("it was stopped after {:.0f} s", *longest_ms_ / 1000);
    };
    Image result = pipeline_.run(control);
    if (!longest_ms_) longest_ms_ = std::max(endless_ms, endless_ratio * milliseconds_since(start));
    return result;
  }

  void measure(Variant& variant) {
    load(variant.filter);
    if (!variant.filter.values.contains("group") &&
        !std::ranges::contains(kernel().arguments, "group", &ArgumentInfo::name))
      set_value(variant.filter, "group", group_text(kernel(), kernel().group));
    Difference difference = difference_between(run_once(), *expected_);
    std::vector<double> times;
    const Clock::time_point start = Clock::now();
    while (times.size() < (milliseconds_since(start) < timing_ms ? most_timings : fewest_timings)) {
      pipeline_.enqueue(request_.control);
      for (const StageTime& stage : pipeline_.stage_times()) {
        if (std::cmp_equal(stage.filter_index, request_.filter_index)) times.push_back(stage.kernel_ms);
      }
    }
    // A race may not show at the first try.
    if (difference.is_within(request_.tolerance)) difference = difference_between(run_once(), *expected_);
    std::ranges::sort(times);
    variant.device_ms = percentile(times, 50);
    variant.status = difference.is_within(request_.tolerance) ? Variant::Status::ok : Variant::Status::wrong;
    if (variant.status == Variant::Status::wrong) variant.problem = to_text(difference);
  }

  Session& session_;
  const TuneRequest& request_;
  Pipeline pipeline_;
  std::shared_ptr<const Image> expected_;
  std::optional<double> longest_ms_;
};

}  // namespace

std::string_view name(Variant::Status status) {
  return std::array<std::string_view, 3>{"ok", "wrong", "failed"}.at(static_cast<std::size_t>(status));
}

std::vector<Variant> tune(Session& session, const TuneRequest& request) { return Tuner(session, request).run(); }

}  // namespace clview
