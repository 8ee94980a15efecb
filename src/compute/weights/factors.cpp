#include "compute/weights/factors.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "common/arguments.h"

namespace clview {
namespace {

int append(std::vector<float>& constants, const Weights& weights, bool pairs) {
  const auto at = [&](int x, int y) { return y >= 0 && y < weights.height ? static_cast<float>(weights.at(x, y)) : 0; };
  int count = 0;
  for (int y = 0; y <= weights.height; ++y) {
    for (int x = 0; x < weights.width; ++x) {
      const kernel::Tap tap{x, y, at(x, y), pairs ? at(x, y - 1) : 0};
      if (tap.weight == 0 && tap.weight_above == 0) continue;
      const auto words = std::bit_cast<std::array<float, 4>>(tap);
      constants.insert(constants.end(), words.begin(), words.end());
      ++count;
    }
  }
  return count;
}

}  // namespace

std::optional<Factors> factor(const Weights& weights, double tolerance) {
  const auto largest = std::max_element(weights.values.begin(), weights.values.end(),
                                        [](double a, double b) { return std::abs(a) < std::abs(b); });
  if (*largest == 0) return std::nullopt;
  const auto pivot = static_cast<int>(largest - weights.values.begin());
  Factors factors;
  for (int y = 0; y < weights.height; ++y) factors.column.push_back(weights.at(pivot % weights.width, y) / *largest);
  const double scale = magnitude(factors.column);
  for (double& weight : factors.column) weight /= scale;
  for (int x = 0; x < weights.width; ++x) factors.row.push_back(weights.at(x, pivot / weights.width) * scale);

  double miss = 0;
  for (int y = 0; y < weights.height && miss <= tolerance; ++y) {
    for (int x = 0; x < weights.width; ++x) miss += std::abs(weights.at(x, y) - factors.row[x] * factors.column[y]);
  }
  return miss <= tolerance ? std::optional(factors) : std::nullopt;
}

double magnitude(const std::vector<double>& weights) {
  return std::accumulate(weights.begin(), weights.end(), 0.0,
                         [](double total, double w) { return total + std::abs(w); });
}

bool is_mean(const std::vector<double>& weights) {
  return *std::min_element(weights.begin(), weights.end()) >= 0 && std::abs(magnitude(weights) - 1) < 1e-9;
}

bool is_box(const Factors& factors) {
  const auto is_flat = [](const std::vector<double>& weights) {
    const auto [least, most] = std::minmax_element(weights.begin(), weights.end());
    return weights.size() > 1 && is_mean(weights) && *most - *least < 1e-12;
  };
  return is_flat(factors.row) && is_flat(factors.column);
}

bool is_even_blur(const Factors& factors) {
  const std::vector<double>& row = factors.row;
  return row.size() % 2 == 1 && row == factors.column && is_mean(row) &&
         std::equal(row.begin(), row.end(), row.rbegin());
}

Weights multiply(const Factors& factors) {
  Weights weights = Weights::centred(factors.size().width, factors.size().height);
  for (int y = 0; y < weights.height; ++y) {
    for (int x = 0; x < weights.width; ++x) weights.at(x, y) = factors.row[x] * factors.column[y];
  }
  return weights;
}

Weights for_prefix_sums(const Weights& weights) {
  Weights steps = Weights::centred(weights.width + 1, weights.height);
  for (int y = 0; y < weights.height; ++y) {
    for (int x = 0; x < weights.width; ++x) {
      steps.at(x, y) -= weights.at(x, y);
      steps.at(x + 1, y) += weights.at(x, y);
    }
  }
  return steps;
}

int count_taps(const Weights& weights) {
  return static_cast<int>(std::count_if(weights.values.begin(), weights.values.end(), [](double w) { return w != 0; }));
}

int append_taps(std::vector<float>& constants, const Weights& weights) { return append(constants, weights, false); }

int append_tap_pairs(std::vector<float>& constants, const Weights& weights) { return append(constants, weights, true); }

void append_fixed(std::vector<float>& constants, const std::vector<double>& weights) {
  double total = 0;
  for (const double weight : weights) {
    const long before = std::lround(total * 65536);
    total += weight;
    constants.push_back(
        std::bit_cast<float>(static_cast<std::uint32_t>(std::min(std::lround(total * 65536) - before, 65535L))));
  }
}

void append_turns(std::vector<float>& constants, int size) {
  for (int k = 0; k < size; ++k) {
    const double angle = -2 * std::numbers::pi * k / size;
    constants.insert(constants.end(), {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))});
  }
}

void append_columns(std::vector<float>& constants, const Weights& weights) {
  for (int x = 0; x < weights.width; ++x) {
    for (int y = 0; y < round_up(weights.height, kernel::WEIGHT_PADDING); ++y) {
      constants.push_back(y < weights.height ? static_cast<float>(weights.at(x, y)) : 0);
    }
  }
}

}  // namespace clview
