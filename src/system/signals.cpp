#include "system/signals.hpp"

#include <atomic>
#include <csignal>

namespace clview {
namespace {

// A signal handler can reach nothing but a lock-free global.
std::atomic<bool> signalled{false};
static_assert(decltype(signalled)::is_always_lock_free);

}  // namespace

void catch_quit_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { signalled = true; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
}

bool quit_signalled() { return signalled; }

}  // namespace clview
