#include "viewer/services/file_watcher.hpp"

#include <algorithm>
#include <utility>

namespace clview::viewer {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto poll_interval = 50ms;
constexpr auto settling_time = 15ms;
// An editor may move the old file away before it writes the new one.
constexpr auto missing_time = 1000ms;
constexpr auto file_time_step = 10ms;

}  // namespace

std::optional<FileWatcher::Stamp> FileWatcher::stamp_of(const fs::path& file) {
  std::error_code failed;
  const Stamp stamp{fs::last_write_time(file, failed), fs::file_size(file, failed)};
  return failed ? std::nullopt : std::optional(stamp);
}

std::vector<fs::path> FileWatcher::poll(const std::vector<fs::path>& files, Clock::time_point now) {
  std::erase_if(watches_, [&](const auto& entry) { return !std::ranges::contains(files, entry.first); });
  next_poll_ = now + poll_interval;
  // A newcomer was read at some time since the last poll, and may have been saved again after that.
  const auto doubtful_age = now - std::exchange(last_poll_, now) + file_time_step;

  std::vector<fs::path> changed;
  for (const fs::path& file : files) {
    const std::optional<Stamp> stamp = stamp_of(file);
    const auto [entry, is_new] = watches_.try_emplace(file, Watch{stamp});
    Watch& watch = entry->second;
    const bool doubtful = is_new && stamp && stamp->modified > fs::file_time_type::clock::now() - doubtful_age;
    if (doubtful || stamp != watch.stamp) watch = {stamp, now + (stamp ? settling_time : missing_time)};

    if (!watch.report_at) continue;
    if (now >= *watch.report_at) {
      changed.push_back(file);
      watch.report_at.reset();
    } else {
      next_poll_ = std::min(next_poll_, *watch.report_at);
    }
  }
  return changed;
}

}  // namespace clview::viewer
