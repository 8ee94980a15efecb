#pragma once

#include <optional>
#include <vector>

#include "core/filters/weights.hpp"
#include "core/image/image.hpp"

// What the planner asks about weights.
namespace clview {

// weight(x, y) = row[x] x column[y]
struct Factors {
  std::vector<double> row;
  std::vector<double> column;

  [[nodiscard]] Size size() const { return {static_cast<int>(row.size()), static_cast<int>(column.size())}; }
};

// The factors, if their product misses the weights by no more than tolerance in all. Where no weight is negative,
// the column sums to 1.
std::optional<Factors> factor(const Weights& weights, double tolerance);

// The sum of the weights' sizes.
double magnitude(const std::vector<double>& weights);

// None is negative, and they sum to 1.
bool is_mean(const std::vector<double>& weights);

bool is_box(const Factors& factors);

// The same centred mean along both axes.
bool is_even_blur(const Factors& factors);

Weights multiply(const Factors& factors);

// The same weight for each that is not zero.
Weights mean_over_taps(Weights weights);

int count_taps(const Weights& weights);

inline Size size_of(const Weights& weights) { return {weights.width, weights.height}; }
inline Weights as_row(const std::vector<double>& taps) {
  return Weights::centred(static_cast<int>(taps.size()), 1, taps);
}
inline Weights as_column(const std::vector<double>& taps) {
  return Weights::centred(1, static_cast<int>(taps.size()), taps);
}

}  // namespace clview
