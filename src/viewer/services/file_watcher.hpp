#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "system/clock.hpp"

namespace clview::viewer {

// Notices saved files by polling their names, which also covers editors that save by rename, and network drives.
class FileWatcher {
 public:
  explicit FileWatcher(Clock::time_point files_read) : last_poll_(files_read) {}

  // Whether it is time to poll again.
  [[nodiscard]] bool due(Clock::time_point now) const { return now >= next_poll_; }
  [[nodiscard]] Clock::time_point next_poll() const { return next_poll_; }

  // Watches exactly these files, and returns those that have changed and then kept still.
  std::vector<std::filesystem::path> poll(const std::vector<std::filesystem::path>& files, Clock::time_point now);

 private:
  struct Stamp {
    std::filesystem::file_time_type modified;
    std::uintmax_t size = 0;

    bool operator==(const Stamp&) const = default;
  };
  struct Watch {
    std::optional<Stamp> stamp;  // none: the file is missing
    std::optional<Clock::time_point> report_at;
  };

  static std::optional<Stamp> stamp_of(const std::filesystem::path& file);

  std::map<std::filesystem::path, Watch> watches_;
  Clock::time_point last_poll_;
  Clock::time_point next_poll_;
};

}  // namespace clview::viewer
