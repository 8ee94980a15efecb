#include "core/filters/operation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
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
    static double of(Interpolation interpolation) { return interpolation == Interpolation::cubic ? 1.25 * 1.25 : 1; }
    double operator()(const Rotation& rotation) const { return of(rotation.interpolation); }
    double operator()(const Resize& resize) const { return of(resize.interpolation); }
    double operator()(const Crop& /*crop*/) const { return 1; }
    double operator()(const Flip& /*flip*/) const { return 1; }
    double operator()(const RankFilter& /*rank*/) const { return 1; }
    double operator()(const Levels& /*levels*/) const { return std::numeric_limits<double>::infinity(); }
    double operator()(const SeparableBlur& blur) const { return 1 + 2 * blur.unsharp_amount.value_or(0); }
    double operator()(const Convolution& convolution) const { return std::max(gain(convolution), 1.0); }
    double operator()(const Grayscale& /*gray*/) const { return 1; }
    double operator()(const CustomKernel& /*custom*/) const { return 1; }
  };
  return std::visit(Amplification{}, operation);
}

bool moves_exactly(const Operation& operation, Size input) {
  const auto* rotation = std::get_if<Rotation>(&operation);
  if (rotation == nullptr) return std::holds_alternative<Crop>(operation) || std::holds_alternative<Flip>(operation);
  const bool quarters_fit = rotation->canvas == Rotation::Canvas::expand || input.width == input.height;
  return std::fmod(rotation->degrees, quarters_fit ? 90 : 180) == 0;
}

Rectangle Crop::rectangle_in(Size picture) const {
  const Size kept = size.value_or(Size{picture.width - x.value_or(0), picture.height - y.value_or(0)});
  return {x.value_or((picture.width - kept.width) / 2), y.value_or((picture.height - kept.height) / 2), kept};
}

int RankFilter::reach_at(int offset) const {
  return disc ? static_cast<int>(std::sqrt(radius * radius - offset * offset)) : radius;
}

}  // namespace clview
