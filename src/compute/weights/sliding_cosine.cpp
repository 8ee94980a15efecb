#include "compute/weights/sliding_cosine.hpp"

#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <utility>

namespace clview {
namespace {

using Complex = std::complex<double>;
constexpr int unknowns = kernel::COSINE_COUNT + 1;
using Row = std::array<double, unknowns>;

// Least squares, by elimination on the normal equations, which are positive definite and so need no pivoting.
Row best_amounts(const std::vector<Row>& shapes, const std::vector<double>& wanted) {
  std::array<Row, unknowns> products{};
  Row amounts{};
  for (std::size_t x = 0; x < shapes.size(); ++x) {
    for (int i = 0; i < unknowns; ++i) {
      for (int j = 0; j < unknowns; ++j) products[i][j] += shapes[x][i] * shapes[x][j];
      amounts[i] += shapes[x][i] * wanted[x];
    }
  }
  for (int pivot = 0; pivot < unknowns; ++pivot) {
    for (int i = 0; i < unknowns; ++i) {
      const double factor = i == pivot ? 0 : products[i][pivot] / products[pivot][pivot];
      for (int j = 0; j < unknowns; ++j) products[i][j] -= factor * products[pivot][j];
      amounts[i] -= factor * amounts[pivot];
    }
  }
  for (int i = 0; i < unknowns; ++i) amounts[i] /= products[i][i];
  return amounts;
}

// A pixel's part in a sum is what it entered with, turned once for each step since.
std::optional<kernel::Sliding> fit(const std::vector<double>& taps, double period, double tolerance) {
  std::array<Complex, unknowns> twiddles{};
  std::array<Complex, unknowns> entering{};
  for (int k = 0; k < unknowns; ++k) {
    const double angle = 2 * std::numbers::pi * k / period;
    twiddles[k] = std::complex<float>(std::polar(1.0, angle));
    entering[k] = std::pow(twiddles[k], -static_cast<int>(taps.size() / 2));
  }
  std::vector<Row> shapes(taps.size());
  std::array<Complex, unknowns> aged = entering;
  for (Row& shape : shapes) {
    for (int k = 0; k < unknowns; ++k) shape[k] = std::exchange(aged[k], aged[k] * twiddles[k]).real();
  }
  const Row amounts = best_amounts(shapes, taps);
  double miss = 0;
  for (std::size_t x = 0; x < taps.size(); ++x)
    miss += std::abs(std::inner_product(amounts.begin(), amounts.end(), shapes[x].begin(), -taps[x]));
  if (!(miss <= tolerance)) return std::nullopt;

  kernel::Sliding blur{.level = static_cast<float>(amounts[0])};
  const auto set = [](float* parts, Complex value) {
    parts[0] = static_cast<float>(value.real());
    parts[1] = static_cast<float>(value.imag());
  };
  for (int k = 1; k < unknowns; ++k) {
    set(blur.cosine[k - 1].twiddle, twiddles[k]);
    set(blur.cosine[k - 1].entering, amounts[k] * entering[k]);
    set(blur.cosine[k - 1].leaving, -amounts[k] * aged[k]);
  }
  return blur;
}

}  // namespace

// A period somewhat longer than the footprint frees the cosines from meeting at its ends.
std::optional<kernel::Sliding> fit_cosines(const std::vector<double>& taps, double tolerance) {
  for (const double stretch : {1.22, 1.15, 1.08, 1.0, 1.5, 2.0}) {
    if (const auto blur = fit(taps, stretch * static_cast<double>(taps.size()), tolerance)) return blur;
  }
  return std::nullopt;
}

}  // namespace clview
