#include "viewer/worker/worker.hpp"

#include <utility>

namespace clview::viewer {

Worker::Worker(Maker make, std::function<void()> wake)
    : wake_(std::move(wake)),
      thread_([this, make = std::move(make)](const std::stop_token& quit) { work(make, quit); }) {}

Worker::~Worker() { abandon(); }

void Worker::start(Order order) {
  {
    const std::scoped_lock lock(mutex_);
    order_ = std::move(order);
    activity_.status.reset();
    if (order_stop_.stop_requested()) order_stop_ = {};
  }
  ordered_.notify_one();
}

std::optional<Outcome> Worker::take(Clock::duration wait) {
  std::unique_lock lock(mutex_);
  if (wait > Clock::duration::zero()) {
    awaited_ = true;
    finished_.wait_for(lock, wait, [this] { return outcome_.has_value(); });
    awaited_ = false;
  }
  return std::exchange(outcome_, std::nullopt);
}

void Worker::let_tidy_up() {
  {
    const std::scoped_lock lock(mutex_);
    may_tidy_up_ = true;
  }
  ordered_.notify_one();
}

Activity Worker::activity() const {
  const std::scoped_lock lock(mutex_);
  return activity_;
}

void Worker::work(const Maker& make, const std::stop_token& quit) {
  std::unique_ptr<OrderTaker> taker;
  const auto report = [this](Activity activity) {
    const std::scoped_lock lock(mutex_);
    activity_ = std::move(activity);
  };
  while (true) {
    std::unique_lock lock(mutex_);
    if (!ordered_.wait(lock, quit, [this] { return order_ || may_tidy_up_; }) || quit.stop_requested()) return;
    may_tidy_up_ = false;
    const std::optional<Order> order = std::exchange(order_, std::nullopt);
    const std::stop_token stop = order_stop_.get_token();
    lock.unlock();

    Outcome outcome;
    try {
      if (taker) taker->tidy_up();
      if (!order) continue;
      if (!taker) taker = make();
      outcome = taker->carry_out(*order, stop, report);
    } catch (...) {
      outcome = {.kind = Outcome::Kind::failed, .fatal = std::current_exception()};
    }
    lock.lock();
    outcome_ = std::move(outcome);
    const bool awaited = awaited_;
    lock.unlock();
    awaited ? finished_.notify_one() : wake_();
  }
}

}  // namespace clview::viewer
