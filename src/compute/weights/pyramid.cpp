#include "compute/weights/pyramid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "compute/plan/routine.hpp"

namespace clview {
namespace {

using Line = std::vector<double>;

int length(const Line& line) { return static_cast<int>(line.size()); }

// The sum of copies of shape, each `step` further on and scaled by the next of `scales`.
Line overlay(const Line& scales, int step, const Line& shape) {
  Line sum((length(scales) - 1) * step + length(shape));
  for (int k = 0; k < length(scales); ++k) {
    for (int i = 0; i < length(shape); ++i) sum[k * step + i] += scales[k] * shape[i];
  }
  return sum;
}

// What one pixel of the smallest picture takes from the full one. Enlarging spreads it again by the same weights.
Line spline_shape(int scale) {
  const Line mean(scale, 1.0 / scale);
  return overlay(mean, 1, overlay(mean, 1, mean));
}

// Least squares by coordinate descent, which makes it simple to keep every tap at or above zero.
Line fit_taps(const Line& wanted, int scale, const Line& shape) {
  const int radius = length(wanted) / 2;
  const int small_radius = divide_up(radius, scale);
  Line taps(2 * small_radius + 1);
  Line rest((length(taps) - 1) * scale + length(shape));
  std::copy(wanted.begin(), wanted.end(), rest.begin() + length(rest) / 2 - radius);
  const double energy = std::inner_product(shape.begin(), shape.end(), shape.begin(), 0.0);
  constexpr int sweeps = 40;
  for (int step = 0; step < sweeps * length(taps); ++step) {
    const int k = step % length(taps);
    const auto under = rest.begin() + std::ptrdiff_t{k} * scale;
    const double change = std::max(std::inner_product(shape.begin(), shape.end(), under, 0.0) / energy, -taps[k]);
    taps[k] += change;
    for (int i = 0; i < length(shape); ++i) under[i] -= change * shape[i];
  }
  const double total = std::accumulate(taps.begin(), taps.end(), 0.0);
  Line symmetric(taps.size());
  std::transform(taps.begin(), taps.end(), taps.rbegin(), symmetric.begin(),
                 [&](double a, double b) { return (a + b) / (2 * total); });
  return symmetric;
}

// The weights that a pixel really gets depend on its place in the coarse grid; this is the total miss at the worst
// place. Both axes together miss by twice that, and a picture can only meet the half of it that has one sign.
double worst_error(const Line& wanted, const Pyramid& pyramid, const Line& shape) {
  const int scale = pyramid.scale;
  const Line blurred = overlay(pyramid.taps, scale, shape);
  double worst = 0;
  for (int place = 0; place < scale / 2; ++place) {
    Line spread;
    for (int at = place + 2 * (scale - 1); at >= 0; at -= scale) spread.push_back(scale * shape[at]);
    Line miss = overlay(spread, scale, blurred);
    const int first = pyramid.reach + place - length(wanted) / 2;
    for (int i = 0; i < length(wanted); ++i) miss[first + i] -= wanted[i];
    worst = std::max(
        worst, std::accumulate(miss.begin(), miss.end(), 0.0, [](double sum, double m) { return sum + std::abs(m); }));
  }
  return worst;
}

}  // namespace

std::optional<Pyramid> fit_pyramid(const std::vector<double>& taps, double tolerance) {
  const unsigned radius = taps.size() / 2;
  // Past 8 the small picture costs next to nothing, unless its own blur is wide.
  const unsigned most = radius > 256 ? largest_scale : 8;
  for (auto scale = static_cast<int>(std::min(std::bit_floor(radius / 4), most)); scale > 1; scale /= 2) {
    const Line shape = spline_shape(scale);
    Pyramid pyramid{scale, fit_taps(taps, scale, overlay(shape, 1, shape))};
    pyramid.reach = 2 * (scale - 1) + scale * (length(pyramid.taps) / 2);
    if (worst_error(taps, pyramid, shape) <= tolerance) return pyramid;
  }
  return std::nullopt;
}

}  // namespace clview
