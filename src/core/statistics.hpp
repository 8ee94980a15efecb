#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace clview {

// The zero-based position of a percentile among count sorted values, by nearest rank.
inline std::size_t nearest_rank(std::size_t count, double percent) {
  const auto rank = static_cast<std::size_t>(std::ceil(percent * static_cast<double>(count) / 100));
  return std::clamp<std::size_t>(rank, 1, count) - 1;
}

inline double percentile(std::span<const double> sorted, double percent) {
  return sorted[nearest_rank(sorted.size(), percent)];
}

}  // namespace clview
