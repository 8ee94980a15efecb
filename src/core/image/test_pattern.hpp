#pragma once

#include "core/image/image.hpp"

namespace clview {

enum class Pattern {
  noise,
  shapes,  // hard edges and lone points: noise alone blurs to a grey that hides a wrong filter
};

// A surveyed image that depends only on its arguments. A translucent one has a fully transparent corner.
Image make_picture(Size size, Depth depth, Pattern pattern, bool opaque, unsigned seed = 1);

}  // namespace clview
