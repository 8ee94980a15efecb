#include "cli/apply/progress.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "io/image_file.hpp"
#include "system/files/streams.hpp"

namespace clview {
namespace {

// Unlike fmt::print it does not throw, so a closed log cannot stop a batch.
void show(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

ProgressBar::ProgressBar(std::size_t total)
    : total_(total), shows_bar_(total > 1 && is_terminal(StandardStream::error)) {
  draw_bar();
}

ProgressBar::~ProgressBar() { erase_bar(); }

void ProgressBar::finish_file(bool succeeded, const std::vector<std::string>& messages) {
  ++finished_;
  if (!succeeded) ++failed_;
  erase_bar();
  for (const std::string& message : messages) {
    // Every photograph in a folder would say this.
    const bool said_before = message.contains(withheld_notice) && ++with_metadata_withheld_ > 1;
    if (!said_before) show(fmt::format("clview: {}\n", message));
  }
  draw_bar();
}

void ProgressBar::end() {
  erase_bar();
  shows_bar_ = false;
  if (with_metadata_withheld_ > 1)
    show(fmt::format("clview: such details were left out of {} files in all\n", with_metadata_withheld_));
}

void ProgressBar::draw_bar() const {
  if (!shows_bar_) return;
  constexpr std::size_t width = 30;
  std::string line =
      fmt::format("[{:{}}] {}/{}", std::string(width * finished_ / total_, '#'), width, finished_, total_);
  if (finished_ > 0) {
    const auto left = (Clock::now() - start_) / finished_ * (total_ - finished_);
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(left).count();
    line += fmt::format(", {}:{:02} left", seconds / 60, seconds % 60);
  }
  show(line);
}

void ProgressBar::erase_bar() const {
  if (shows_bar_) show("\r\x1b[K");
}

}  // namespace clview
