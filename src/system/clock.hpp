#pragma once

#include <chrono>

namespace clview {

using Clock = std::chrono::steady_clock;

inline double milliseconds_since(Clock::time_point start, Clock::time_point now = Clock::now()) {
  return std::chrono::duration<double, std::milli>(now - start).count();
}

inline double seconds_since(Clock::time_point start) { return milliseconds_since(start) / 1000; }

// Returns the time since mark, and moves mark to now.
inline double lap_ms(Clock::time_point& mark) {
  const Clock::time_point start = mark;
  mark = Clock::now();
  return milliseconds_since(start, mark);
}

}  // namespace clview
