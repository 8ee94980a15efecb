#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "core/image/image.hpp"
#include "viewer/services/messages.hpp"
#include "viewer/services/task.hpp"

namespace clview::viewer {

// What Split and Difference compare the result with, and how far apart the two are.
class Comparer {
 public:
  using Picture = std::shared_ptr<const Image>;

  // Null goes back to the original.
  void choose(Picture picture, std::string title);
  void open(const std::filesystem::path& path);

  // The panel calls this while it shows the figures, since working them out takes a copy of the result.
  const std::string& figures();
  void note_new_result() { outdated_ = true; }
  // Returns whether there is news.
  bool update(const std::function<Picture()>& result, const Picture& original, Messages& messages);

  [[nodiscard]] const Picture& chosen() const { return chosen_; }
  [[nodiscard]] const std::string& title() const { return title_; }

 private:
  Picture chosen_;
  std::string title_;
  std::string figures_;
  bool outdated_ = true;
  bool wanted_ = false;
  Task<std::pair<Picture, std::string>> opening_;
  Task<std::string> measuring_;
  Clock::time_point measured_at_;
};

}  // namespace clview::viewer
