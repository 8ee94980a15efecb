#pragma once

#include "core/image/image.hpp"

namespace clview {

enum class Pattern {
  noise,
  shapes,  // hard edges and lone points: noise alone blurs to a grey that hides a wrong filter
};

// A surveyed image that depends only on its arguments. One with alpha has a fully transparent corner.
Image make_picture(Size size, PixelFormat format, Pattern pattern, unsigned seed = 1);

}  // namespace clview
