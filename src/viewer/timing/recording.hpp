#pragma once

#include <optional>

#include "viewer/services/messages.hpp"
#include "viewer/timing/recorder.hpp"

namespace clview::viewer {

// The recording that is being made, if any. A failure ends it with a message, and is remembered for the exit status.
class Recording {
 public:
  // --stats. Its file is not touched until open_planned, so that a failed start leaves an earlier one alone.
  explicit Recording(std::filesystem::path planned) : planned_(std::move(planned)) {}

  // Both throw if the file cannot be made.
  void open_planned(RunFacts facts);
  void start(const std::filesystem::path& path, Existing existing) { recorder_.emplace(path, existing, facts_); }

  void add(const FrameRecord& frame, Messages& messages);
  // Says what was recorded, if it went well.
  std::optional<std::string> stop(Messages& messages);

  [[nodiscard]] bool active() const { return recorder_ || !planned_.empty(); }
  [[nodiscard]] double seconds() const { return recorder_ ? recorder_->seconds() : 0; }
  [[nodiscard]] bool failed() const { return failed_; }

 private:
  std::filesystem::path planned_;
  RunFacts facts_;
  std::optional<Recorder> recorder_;
  bool failed_ = false;
};

}  // namespace clview::viewer
