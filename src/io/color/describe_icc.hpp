#pragma once

#include <functional>
#include <optional>

#include "core/image/color_profile.hpp"
#include "io/color/lcms.hpp"

namespace clview {

// From a stored value to linear light.
using Decoding = std::function<double(double)>;

// Nothing unless it is a sound profile for grey or RGB.
std::optional<ColorProfile> describe_icc(Bytes icc);

// Sets the profile's curves, `linear` and `like_srgb`. Its matrix must be there already.
void set_curves(ColorProfile& profile, const std::vector<Decoding>& curves);

// Whether no level would differ on a screen.
bool looks_the_same(const Decoding& a, const Decoding& b);

IccCurve tabulated_icc_curve(const Decoding& curve);

}  // namespace clview
