#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "compute/verification.hpp"
#include "io/image_file.hpp"
#include "viewer/services/messages.hpp"
#include "viewer/services/task.hpp"

namespace clview::viewer {

// Saving and verifying. Each runs on a thread and a session of its own, so the window carries on.
class BackgroundJobs {
 public:
  explicit BackgroundJobs(Device device) : device_(std::move(device)) {}

  // Never replaces a file.
  void save(Job job, FrameClock clock, const std::filesystem::path& path);
  void verify(const Job& job);

  void forget_verdicts() { verdicts_.clear(); }

  // Returns whether any errand has ended.
  bool update(Messages& messages);

  // Abandons a verification, and waits for a save. Returns whether that went well.
  bool finish(Messages& messages);

  [[nodiscard]] bool saving() const { return saving_.busy(); }
  [[nodiscard]] bool verifying() const { return verifying_.busy(); }
  [[nodiscard]] const std::vector<Verdict>& verdicts() const { return verdicts_; }

 private:
  bool collect_save(Messages& messages);

  Device device_;
  std::stop_source stop_;
  Task<Notices> saving_;
  Task<std::vector<Verdict>> verifying_;
  std::vector<Verdict> verdicts_;
};

}  // namespace clview::viewer
