#pragma once

#include <chrono>

namespace clview::viewer {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// Returns the time since mark, and moves mark to now.
inline double lap_ms(Clock::time_point& mark) {
  const Clock::time_point start = mark;
  mark = Clock::now();
  return std::chrono::duration<double, std::milli>(mark - start).count();
}

}  // namespace clview::viewer
