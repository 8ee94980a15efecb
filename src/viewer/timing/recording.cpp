#include "viewer/timing/recording.hpp"

#include <fmt/format.h>

namespace clview::viewer {

void Recording::open_planned(RunFacts facts) {
  facts_ = std::move(facts);
  if (!planned_.empty()) start(std::exchange(planned_, {}), Existing::replace);
}

void Recording::add(const FrameRecord& frame, Messages& messages) {
  try {
    if (recorder_) recorder_->add(frame);
  } catch (const std::exception& error) {
    messages.report(Topic::action, "the recording has stopped: " + describe(error));
    failed_ = true;
    recorder_.reset();
  }
}

std::optional<std::string> Recording::stop(Messages& messages) {
  planned_.clear();
  if (!recorder_) return std::nullopt;
  const std::string summary = fmt::format("recorded {} frames to {}", recorder_->frames(), recorder_->path().string());
  const bool finished = messages.attempt(Topic::action, [&] { recorder_->finish(); });
  failed_ = failed_ || !finished;
  recorder_.reset();
  return finished ? std::optional(summary) : std::nullopt;
}

}  // namespace clview::viewer
