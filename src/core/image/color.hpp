#pragma once

#include <array>
#include <cmath>

#include "core/image/image.hpp"

namespace clview {

// Past [0, 1] each curve carries on: the straight piece below, the power above.
inline double srgb_decode(double stored) {
  return stored <= 0.04045 ? stored / 12.92 : std::pow((stored + 0.055) / 1.055, 2.4);
}
inline double srgb_encode(double light) {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

// Applies a curve to R, G and B, and leaves alpha.
inline Rgba map_color(const Rgba& p, double (*curve)(double)) { return {curve(p[0]), curve(p[1]), curve(p[2]), p[3]}; }

// Between a picture's encoded values and linear light, by its own curves. Alpha stays.
inline Rgba along_curves(Rgba p, const ImageInfo& picture, bool decodes) {
  if (!picture.has_own_curves()) return map_color(p, decodes ? srgb_decode : srgb_encode);
  const ColorProfile& profile = *picture.profile;
  for (int c = 0; c < 3; ++c)
    p[c] = (decodes ? profile.decoding : profile.encoding)[profile.curve_for(c, picture.gray)](p[c]);
  return p;
}

// JFIF: Y = luma_weights . RGB, Cb = (B - Y) / blue_span + chroma_centre, Cr = (R - Y) / red_span + chroma_centre.
inline constexpr std::array<double, 3> luma_weights{0.299, 0.587, 0.114};
inline constexpr double blue_span = 1.772;
inline constexpr double red_span = 1.402;
inline constexpr double chroma_centre = 128.0 / 255;

}  // namespace clview
