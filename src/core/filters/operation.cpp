#include "core/filters/operation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace clview {

double gain(const Convolution& convolution) {
  double largest = 0;
  for (const Weights& grid : convolution.grids) {
    double magnitude = 0;
    for (const double weight : grid.values) magnitude += std::abs(weight);
    largest = std::max(largest, magnitude);
  }
  return largest;
}

CosSin cos_sin(double degrees) {
  degrees = std::fmod(degrees, 360);
  if (std::fmod(degrees, 90) == 0) {
    constexpr std::array<CosSin, 4> quarters{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return quarters[(static_cast<int>(degrees / 90) + 4) % 4];
  }
  const double radians = degrees * std::numbers::pi / 180;
  return {std::cos(radians), std::sin(radians)};
}

double amplification(const Operation& operation) {
  struct Amplification {
    double operator()(const Rotation& rotation) const {
      return rotation.interpolation == Interpolation::cubic ? 1.25 * 1.25 : 1;
    }
    double operator()(const SeparableBlur& blur) const { return 1 + 2 * blur.unsharp_amount.value_or(0); }
    double operator()(const Convolution& convolution) const { return std::max(gain(convolution), 1.0); }
    double operator()(const Grayscale& /*gray*/) const { return 1; }
    double operator()(const CustomKernel& /*custom*/) const { return 1; }
  };
  return std::visit(Amplification{}, operation);
}

bool moves_exactly(const Operation& operation, Size input) {
  const auto* rotation = std::get_if<Rotation>(&operation);
  return rotation != nullptr &&
         std::fmod(rotation->degrees, rotation->expand || input.width == input.height ? 90 : 180) == 0;
}

}  // namespace clview
