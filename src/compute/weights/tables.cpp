#include "compute/weights/tables.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace clview {

std::vector<kernel::Tap> tap_list(const Weights& weights) {
  std::vector<kernel::Tap> taps;
  for (int y = 0; y < weights.height; ++y) {
    for (int x = 0; x < weights.width; ++x) {
      if (const auto weight = static_cast<float>(weights.at(x, y)); weight != 0) taps.push_back({x, y, weight});
    }
  }
  return taps;
}

std::vector<kernel::TapColumn> tap_columns(const Weights& weights, int longest) {
  std::vector<kernel::TapColumn> columns;
  for (int x = 0; x < weights.width; ++x) {
    bool open = false;
    for (int y = 0; y < weights.height; ++y) {
      const auto weight = static_cast<float>(weights.at(x, y));
      if (weight != 0 && (!open || columns.back().length == longest)) columns.push_back({x, y});
      open = weight != 0;
      if (open) columns.back().weights[columns.back().length++] = weight;
    }
  }
  // From the top down, so that rows are read while they are in the cache.
  std::ranges::stable_sort(columns, {}, &kernel::TapColumn::y);
  return columns;
}

std::vector<std::uint32_t> fixed_point(const std::vector<double>& weights) {
  std::vector<std::uint32_t> shares;
  double total = 0;
  for (const double weight : weights) {
    const long before = std::lround(total * 65536);
    total += weight;
    shares.push_back(static_cast<std::uint32_t>(std::min(std::lround(total * 65536) - before, 65535L)));
  }
  return shares;
}

std::vector<float> padded_columns(const Weights& weights) {
  std::vector<float> columns;
  for (int x = 0; x < weights.width; ++x) {
    for (int y = 0; y < weights.height; ++y) columns.push_back(static_cast<float>(weights.at(x, y)));
    while (columns.size() % kernel::WEIGHT_PADDING != 0) columns.push_back(0);
  }
  return columns;
}

std::vector<float> twiddles(int size) {
  std::vector<float> parts;
  for (int k = 0; k < size; ++k) {
    const double angle = -2 * std::numbers::pi * k / size;
    parts.insert(parts.end(), {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))});
  }
  return parts;
}

}  // namespace clview
