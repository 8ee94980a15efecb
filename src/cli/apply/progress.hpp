#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "system/clock.hpp"

namespace clview {

// Reports on a batch to standard error: messages always, and on a terminal a bar below them.
class ProgressBar {
 public:
  explicit ProgressBar(std::size_t total);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void finish_file(bool succeeded, const std::vector<std::string>& messages);
  // Takes the bar away, and says how often a notice was kept back.
  void end();
  [[nodiscard]] std::size_t failed() const { return failed_; }

 private:
  void draw_bar() const;
  void erase_bar() const;

  std::size_t total_;
  std::size_t finished_ = 0;
  std::size_t failed_ = 0;
  std::size_t with_metadata_withheld_ = 0;
  bool shows_bar_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace clview
