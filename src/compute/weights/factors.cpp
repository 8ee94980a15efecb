#include "compute/weights/factors.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace clview {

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

Weights mean_over_taps(Weights weights) {
  const int taps = count_taps(weights);
  for (double& weight : weights.values) weight = weight != 0 ? 1.0 / taps : 0;
  return weights;
}

int count_taps(const Weights& weights) {
  return static_cast<int>(std::count_if(weights.values.begin(), weights.values.end(), [](double w) { return w != 0; }));
}

}  // namespace clview
