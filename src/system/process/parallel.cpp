#include "system/process/parallel.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace clview {
namespace {

class Loop {
 public:
  Loop(int count, int most_ahead) : done_(count), most_ahead_(most_ahead) {}

  void do_work(const std::function<void(int)>& work) {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return failure_ || next_ < followed_ + most_ahead_; });
      if (failure_ || next_ == std::ssize(done_)) return;
      const int index = next_++;
      call(lock, work, index);
      done_[index] = true;
      changed_.notify_all();
    }
  }

  void follow(const std::function<void(int)>& then) {
    std::unique_lock lock(mutex_);
    while (followed_ < std::ssize(done_)) {
      changed_.wait(lock, [&] { return failure_ || done_[followed_]; });
      if (failure_) return;
      call(lock, then, followed_);
      ++followed_;
      changed_.notify_all();
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void call(std::unique_lock<std::mutex>& lock, const std::function<void(int)>& function, int index) {
    lock.unlock();
    try {
      function(index);
      lock.lock();
    } catch (...) {
      lock.lock();
      if (!failure_) failure_ = std::current_exception();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<bool> done_;
  int most_ahead_;
  int next_ = 0;
  int followed_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void parallel_for(int count, const std::function<void(int)>& work, const std::function<void(int)>& then,
                  int most_threads) {
  const int cores = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_threads);
  const bool follows_alone = then && count > 1;
  Loop loop(count, follows_alone ? 2 * cores : count + 1);
  {
    std::vector<std::jthread> helpers(std::max(std::min(cores, count) - (follows_alone ? 0 : 1), 0));
    for (std::jthread& helper : helpers) helper = std::jthread([&] { loop.do_work(work); });
    if (!follows_alone) loop.do_work(work);
    if (then) loop.follow(then);
  }
  loop.rethrow();
}

}  // namespace clview
