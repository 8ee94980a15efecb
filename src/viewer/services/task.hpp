#pragma once

#include <chrono>
#include <future>
#include <utility>

namespace clview::viewer {

// Work on another thread, which the frame loop polls. Its end waits for the work.
template <class Result>
class Task {
 public:
  Task() = default;
  template <class Work>
  explicit Task(Work work) : future_(std::async(std::launch::async, std::move(work))) {}

  // From the start until take.
  [[nodiscard]] bool busy() const { return future_.valid(); }
  [[nodiscard]] bool ready() const {
    return busy() && future_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  // Waits, and throws what the work threw.
  Result take() { return future_.get(); }

 private:
  std::future<Result> future_;
};

}  // namespace clview::viewer
