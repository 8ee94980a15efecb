#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

#include "viewer/worker/order.hpp"

namespace clview::viewer {

// What a worker's thread runs. It is made, used and destroyed there. One that keeps its kernels in a child process
// would stand here just as well, since nothing but values passes in and out.
class OrderTaker {
 public:
  OrderTaker() = default;
  OrderTaker(const OrderTaker&) = delete;
  OrderTaker& operator=(const OrderTaker&) = delete;
  virtual ~OrderTaker() = default;

  virtual Outcome carry_out(const Order& order, const std::stop_token& stop,
                            const std::function<void(Activity)>& report) = 0;

  // The window has taken the last outcome, and has no further order yet or has one that is about to start.
  virtual void tidy_up() = 0;
};

// A thread that carries out one order at a time. Its methods are for the one thread that gives the orders.
class Worker {
 public:
  using Maker = std::function<std::unique_ptr<OrderTaker>()>;

  // What make throws is every outcome's `fatal`. wake is called on the worker's thread when an outcome finds nobody
  // waiting for it.
  Worker(Maker make, std::function<void()> wake);
  // Abandons the order in progress, and waits.
  ~Worker();

  // Only after the last outcome has been taken.
  void start(Order order);
  void abandon() { order_stop_.request_stop(); }
  std::optional<Outcome> take(Clock::duration wait);
  // The textures of earlier outcomes are no longer in use.
  void let_tidy_up();
  Activity activity() const;

 private:
  void work(const Maker& make, const std::stop_token& quit);

  std::function<void()> wake_;
  std::stop_source order_stop_;
  mutable std::mutex mutex_;  // guards the rest, and replacing order_stop_
  std::condition_variable_any ordered_;
  std::condition_variable finished_;
  std::optional<Order> order_;
  std::optional<Outcome> outcome_;
  Activity activity_;
  bool awaited_ = false;
  bool may_tidy_up_ = false;
  std::jthread thread_;
};

}  // namespace clview::viewer
