#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compute/pipeline.hpp"

namespace clview {

// One setting of the custom filter that is being tuned.
struct Variant {
  enum class Status { ok, wrong, failed };

  Filter filter;  // with its group spelled out, if it ran
  Status status = Status::failed;
  double device_ms = 0;  // the median of its own kernels' time
  std::string problem;
};

std::string_view name(Variant::Status status);

struct TuneRequest {
  Job job;
  std::size_t filter_index = 0;
  std::vector<Filter> candidates;         // none: the filter as it is, and with each sensible group
  std::shared_ptr<const Image> expected;  // null: what the job gives
  double tolerance = 1;                   // in 255ths
  RunControl control;
  std::function<void(std::size_t done, std::size_t count)> report;
};

// The right ones come first, from the fastest. Throws if the job itself is needed and does not run.
std::vector<Variant> tune(Session& session, const TuneRequest& request);

}  // namespace clview
