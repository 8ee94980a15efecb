#include "core/image/color_profile.hpp"

#include <algorithm>
#include <cmath>

namespace clview {
namespace {

constexpr int steps_in_an_octave = 1 << ToneCurve::step_bits;

double position_of(int entry) {
  const double within = 1 + static_cast<double>(entry % steps_in_an_octave) / steps_in_an_octave;
  return entry == 0 ? 0 : std::ldexp(within, entry / steps_in_an_octave - ToneCurve::octaves);
}

}  // namespace

ToneCurve::ToneCurve(const std::function<double(double)>& function) {
  table_.reserve(entries);
  for (int entry = 0; entry < entries; ++entry) {
    const double value = function(position_of(entry));
    const float before = entry == 0 ? 0 : table_.back();
    table_.push_back(value > before ? static_cast<float>(std::min(value, 1.0)) : before);  // NaN too
  }
}

ToneCurve ToneCurve::inverse() const {
  return ToneCurve([this](double y) {
    const auto above = static_cast<int>(std::ranges::lower_bound(table_, y) - table_.begin());
    if (above == 0 || above == entries) return above == 0 ? 0.0 : 1.0;
    const double share = (y - table_[above - 1]) / (static_cast<double>(table_[above]) - table_[above - 1]);
    return std::lerp(position_of(above - 1), position_of(above), share);
  });
}

double ToneCurve::operator()(double x) const {
  if (!std::isfinite(x)) return x;
  int exponent = 0;
  const double mantissa = 2 * std::frexp(std::abs(x), &exponent);
  const double exact = (exponent - 1 + octaves + mantissa - 1) * steps_in_an_octave;
  const double position = x == 0 ? 0 : std::max(exact, 0.0);
  const int entry = static_cast<int>(std::min<double>(position, entries - 2));
  const double share = std::abs(x) > 1 ? 1 + (std::abs(x) - 1) * 2 * steps_in_an_octave : position - entry;
  const double value = std::lerp(double{table_[entry]}, double{table_[entry + 1]}, share);
  return x < 0 ? -value : value;
}

}  // namespace clview
