#pragma once

#include <filesystem>
#include <optional>

#include "io/image_file.hpp"
#include "viewer/document/recipe.hpp"
#include "viewer/services/messages.hpp"
#include "viewer/services/task.hpp"

namespace clview::viewer {

// What --resume brings back.
struct SavedSession {
  Recipe recipe;
  Method method = Method::automatic;
  double spin = 0;
  std::filesystem::path image;  // empty for the built-in picture, or one that came through a pipe
  int page = 0;

  bool operator==(const SavedSession&) const = default;
};

// A filter whose files cannot be read comes back bypassed, with a notice. Throws if there is no session.
SavedSession read_last_session(Notices& notices);

// Keeps the file up to date, on another thread.
class SessionKeeper {
 public:
  // A session that has only spun since the last one was kept need not be kept yet.
  void keep(const SavedSession& session, int changes, Messages& messages);
  // Waits until it is written.
  void finish(const SavedSession& session, Messages& messages);

 private:
  void collect(Messages& messages);

  std::optional<SavedSession> kept_;
  int changes_kept_ = 0;
  Clock::time_point kept_at_;
  Task<void> writing_;
  bool has_failed_ = false;
};

}  // namespace clview::viewer
