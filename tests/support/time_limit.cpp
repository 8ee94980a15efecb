// Ends a test program, naming the test, if one test runs past the limit.
#include <gtest/gtest.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>

namespace {

constexpr std::chrono::seconds time_limit{240};

class TimeLimit : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& test) override {
    watchdog_ = std::jthread([&test](const std::stop_token& ended) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_for(lock, ended, time_limit, [] { return false; });
      if (ended.stop_requested()) return;
      std::fprintf(stderr, "%s.%s ran past its time limit\n", test.test_suite_name(), test.name());
      std::abort();
    });
  }
  void OnTestEnd(const testing::TestInfo& /*test*/) override { watchdog_ = {}; }

  std::jthread watchdog_;
};

const bool installed = [] {
  testing::UnitTest::GetInstance()->listeners().Append(new TimeLimit);
  return true;
}();

}  // namespace
