#pragma once

#include <deque>
#include <memory>
#include <string>

namespace clview::viewer {

// From now on, what is printed on standard output, as by a kernel's printf, goes to standard error, and its last lines
// are kept for the panel.
class PrintedLines {
 public:
  PrintedLines();
  ~PrintedLines();
  PrintedLines(const PrintedLines&) = delete;
  PrintedLines& operator=(const PrintedLines&) = delete;

  // Returns whether there are new lines.
  bool update();
  void clear();
  [[nodiscard]] const std::deque<std::string>& lines() const { return lines_; }

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
  std::deque<std::string> lines_;
};

}  // namespace clview::viewer
