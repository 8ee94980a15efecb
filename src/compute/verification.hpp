#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/pipeline.hpp"
#include "core/reference/reference.hpp"

namespace clview {

struct Verdict {
  int filter_index = 0;  // in the chain
  std::string filter;    // as after -f
  Method method = Method::automatic;
  Size size;                             // of the stage's result
  std::optional<Comparison> comparison;  // none for a custom kernel, which has no reference

  [[nodiscard]] bool failed() const { return comparison && !comparison->passed; }
};

// Runs each filter that is not bypassed on what the device made of the one before, and judges it against the
// reference: with its general kernels and with its specialised ones, of which the worse is reported.
// Waits for compilers. Throws if it is stopped.
std::vector<Verdict> verify_job(Session& session, const Job& job, const RunControl& control = {});

}  // namespace clview
