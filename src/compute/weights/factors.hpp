#pragma once

#include <optional>
#include <vector>

#include "core/filters/weights.hpp"
#include "core/image/image.hpp"

// Windows of weights as the planner and the kernels need them.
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

// The weights that give the same result on sums along rows. One column wider, on the left.
Weights for_prefix_sums(const Weights& weights);

int count_taps(const Weights& weights);

// Appends the weights that are not zero as kernel::Tap, and returns how many.
int append_taps(std::vector<float>& constants, const Weights& weights);

// The same for two target rows at once, which together cover one more row of pixels.
int append_tap_pairs(std::vector<float>& constants, const Weights& weights);

// Appends a mean's weights as whole 65536ths, rounded so that no error builds up along them.
void append_fixed(std::vector<float>& constants, const std::vector<double>& weights);

// The roots of unity for kernels/strips/transform.h.
void append_turns(std::vector<float>& constants, int size);

// Appends the weights column by column, each padded with zeros to kernel::WEIGHT_PADDING.
void append_columns(std::vector<float>& constants, const Weights& weights);

inline Weights as_row(const std::vector<double>& taps) {
  return Weights::centred(static_cast<int>(taps.size()), 1, taps);
}
inline Weights as_column(const std::vector<double>& taps) {
  return Weights::centred(1, static_cast<int>(taps.size()), taps);
}

constexpr int divide_up(int count, int step) { return (count + step - 1) / step; }
constexpr int round_up(int count, int step) { return divide_up(count, step) * step; }

}  // namespace clview
