#include "viewer/services/printed_lines.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "system/error.hpp"
#include "system/files/streams.hpp"

namespace clview::viewer {
namespace {

constexpr std::size_t kept_lines = 8;
constexpr std::size_t longest_line = 200;
constexpr std::chrono::milliseconds wait_for_the_rest{100};

}  // namespace

struct PrintedLines::Shared {
  std::mutex mutex;
  std::condition_variable ending;
  std::deque<std::string> lines;
  bool ended = false;

  void pass_on(const Descriptor& pipe) {
    std::array<char, 4096> block{};
    std::string line;
    for (ssize_t count = 0; (count = read(pipe.get(), block.data(), block.size())) > 0;) {
      const std::span text(block.data(), count);
      write_all(STDERR_FILENO, std::as_bytes(text));
      const std::scoped_lock lock(mutex);
      for (const char letter : text) {
        if (letter == '\n') lines.push_back(std::exchange(line, {}));
        if (letter != '\n' && line.size() < longest_line) line += letter;
        if (lines.size() > kept_lines) lines.pop_front();
      }
    }
    const std::scoped_lock lock(mutex);
    ended = true;
    ending.notify_all();
  }
};

PrintedLines::PrintedLines() : shared_(std::make_shared<Shared>()) {
  results_file();
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error("cannot open a pipe: {}", last_system_error().message());
  const Descriptor writing_end(ends[1]);
  dup2(writing_end.get(), STDOUT_FILENO);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  // A child that is stuck may hold the pipe open, so the thread is not joined.
  std::thread([shared = shared_, pipe = Descriptor(ends[0])] { shared->pass_on(pipe); }).detach();
}

PrintedLines::~PrintedLines() {
  std::fflush(stdout);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::unique_lock lock(shared_->mutex);
  shared_->ending.wait_for(lock, wait_for_the_rest, [this] { return shared_->ended; });
}

bool PrintedLines::update() {
  const std::scoped_lock lock(shared_->mutex);
  return std::exchange(lines_, shared_->lines) != shared_->lines;
}

void PrintedLines::clear() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->lines.clear();
}

}  // namespace clview::viewer
