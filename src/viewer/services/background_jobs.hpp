#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>
#include <vector>

#include "compute/verification.hpp"
#include "io/image_file.hpp"
#include "viewer/services/messages.hpp"
#include "viewer/services/task.hpp"

namespace clview::viewer {

// Saving and verifying. Each runs on a thread and a session of its own, and compiles in a child process, so the window
// carries on.
class BackgroundJobs {
 public:
  // A job that is asked for early waits for the device.
  explicit BackgroundJobs(std::shared_future<Device> device) : device_(std::move(device)) {}

  // Never replaces a file.
  void save(Job job, FrameClock clock, const std::filesystem::path& path, std::optional<int> quality);
  void verify(const Job& job);
  // Drops the verdicts, and abandons a verification that would give more.
  void forget_verdicts();

  // Returns whether any job has ended.
  bool update(Messages& messages);
  // Abandons a verification, and waits for a save. Returns whether that went well.
  bool finish(Messages& messages);

  [[nodiscard]] bool saving() const { return saving_.busy(); }
  [[nodiscard]] bool verifying() const { return verifying_.busy(); }
  [[nodiscard]] const std::vector<Verdict>& verdicts() const { return verdicts_; }

 private:
  using Verification = Task<std::vector<Verdict>>;

  bool collect_save(Messages& messages);

  std::shared_future<Device> device_;
  std::stop_source stop_verifying_;
  Task<Notices> saving_;
  Verification verifying_;
  std::vector<Verification> abandoned_;  // ending one would wait for it
  std::vector<Verdict> verdicts_;
};

}  // namespace clview::viewer
