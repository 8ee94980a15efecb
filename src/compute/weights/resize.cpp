#include "compute/weights/resize.hpp"

#include <algorithm>
#include <cmath>

namespace clview {
namespace {

double tent(double x) { return 1 - x; }

double catmull_rom(double x) { return x < 1 ? 1 + x * x * (1.5 * x - 2.5) : -0.5 * (x - 1) * (x - 2) * (x - 2); }

int end_of(const kernel::Reach& reach) { return reach.first + reach.count; }

}  // namespace

AxisWeights resize_weights(int from, int to, Interpolation interpolation) {
  AxisWeights axis;
  const double step = 1.0 * from / to;
  const double widening = std::max(step, 1.0);
  const bool cubic = interpolation == Interpolation::cubic;
  for (int target = 0; target < to; ++target) {
    const auto start = static_cast<int>(axis.weights.size());
    if (interpolation == Interpolation::nearest || from == to) {
      axis.reaches.push_back({static_cast<int>((2LL * target + 1) * from / (2LL * to)), 1, start});
      axis.weights.push_back(1);
      continue;
    }
    const double centre = (target + 0.5) * step - 0.5;
    const double support = (cubic ? 2 : 1) * widening - 1e-9;
    const int first = std::max(static_cast<int>(std::ceil(centre - support)), 0);
    const int last = std::min(static_cast<int>(std::floor(centre + support)), from - 1);
    const auto weight = [&](int i) { return (cubic ? catmull_rom : tent)(std::abs(i - centre) / widening); };
    double total = 0;
    for (int i = first; i <= last; ++i) total += weight(i);
    for (int i = first; i <= last; ++i) axis.weights.push_back(static_cast<float>(weight(i) / total));
    axis.reaches.push_back({first, last - first + 1, start});
  }
  return axis;
}

int AxisWeights::longest_span(int targets) const {
  int longest = 0;
  for (std::size_t first = 0; first < reaches.size(); first += targets)
    longest = std::max(longest, end_of(reaches[std::min(first + targets, reaches.size()) - 1]) - reaches[first].first);
  return longest;
}

AxisWeights AxisWeights::in_blocks(int block) const {
  AxisWeights blocks;
  for (std::size_t first = 0; first < reaches.size(); first += block) {
    const std::size_t end = std::min(first + block, reaches.size());
    const kernel::Reach whole{reaches[first].first, end_of(reaches[end - 1]) - reaches[first].first,
                              static_cast<int>(blocks.weights.size())};
    blocks.reaches.push_back(whole);
    blocks.weights.resize(whole.weights + whole.count * block);
    for (std::size_t target = first; target < end; ++target) {
      const kernel::Reach& reach = reaches[target];
      for (int i = 0; i < reach.count; ++i)
        blocks.weights[whole.weights + (reach.first + i - whole.first) * block + target - first] =
            weights[reach.weights + i];
    }
  }
  return blocks;
}

}  // namespace clview
