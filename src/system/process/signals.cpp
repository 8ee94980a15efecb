#include "system/process/signals.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <initializer_list>

namespace clview {
namespace {

// A signal handler can reach nothing but a lock-free global.
std::atomic<std::int64_t> signalled_at_ms{0};
std::atomic<int> last_signal{SIGTERM};
static_assert(decltype(signalled_at_ms)::is_always_lock_free);

void handle(int signal) {
  last_signal = signal;
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now_ms = std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
  std::int64_t first_ms = 0;
  // `timeout` sends its one signal twice, so a quick second one means nothing.
  if (signalled_at_ms.compare_exchange_strong(first_ms, now_ms) || now_ms - first_ms < 1000) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void catch_quit_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  struct sigaction action{};
  action.sa_handler = handle;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before{};
    sigaction(signal, nullptr, &before);
    if (signal != SIGHUP || before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);  // as under nohup
  }
}

bool quit_signalled() { return signalled_at_ms != 0; }

void end_by_quit_signal() {
  std::signal(last_signal, SIG_DFL);
  std::raise(last_signal);
  std::abort();
}

}  // namespace clview
