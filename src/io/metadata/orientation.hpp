#pragma once

#include "core/image/image.hpp"

namespace clview {

// Undoes an orientation, numbered 1 to 8 as in EXIF and TIFF. Any other number changes nothing.
Image turn_upright(Image stored, int orientation);

constexpr bool transposes(int orientation) { return orientation >= 5 && orientation <= 8; }

}  // namespace clview
