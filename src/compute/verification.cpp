#include "compute/verification.hpp"

#include <algorithm>

#include "core/parse/chain_text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

bool is_worse(const Comparison& a, const Comparison& b) {
  return a.passed == b.passed ? a.largest_error > b.largest_error : b.passed;
}

}  // namespace

std::vector<Verdict> verify_job(Session& session, const Job& job, const RunControl& control) {
  Pipeline pipeline(session);
  std::vector<Verdict> verdicts;
  Job stage = job;
  for (int index = 0; index < std::ssize(job.chain); ++index) {
    const Filter& filter = job.chain[index];
    if (filter.bypassed) continue;
    stage.chain = {filter};
    const auto run = [&](bool specialise) {
      pipeline.load(stage, {.specialise = specialise}, control.stop);
      return pipeline.run(control);
    };
    Image result = run(false);
    Verdict verdict{index, to_text(filter), pipeline.method(), result.size(), {}};
    if (!filter.source) {
      verdict.comparison = compare(*stage.image, filter, job.settings, result, control.stop);
      const Image specialised = run(true);
      if (!std::equal(result.bytes().begin(), result.bytes().end(), specialised.bytes().begin())) {
        const Comparison second = compare(*stage.image, filter, job.settings, specialised, control.stop);
        if (is_worse(second, *verdict.comparison)) verdict.comparison = second;
      }
    }
    verdicts.push_back(std::move(verdict));

    // The plan only bounds the peak, and a loose bound would widen the next stage's allowance.
    if (result.depth() == Depth::f32) result.survey();
    stage.image = std::make_shared<const Image>(std::move(result));
  }
  return verdicts;
}

}  // namespace clview
