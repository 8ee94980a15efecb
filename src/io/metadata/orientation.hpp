#pragma once

#include <cstdint>
#include <span>

#include "core/image/image.hpp"

namespace clview {

// The orientation in an EXIF block, with or without its "Exif" prefix; 1, upright, if it has none.
int exif_orientation(std::span<const std::uint8_t> exif);

// Undoes an orientation, numbered 1 to 8 as in EXIF and TIFF. Any other number changes nothing.
Image turn_upright(Image stored, int orientation);

}  // namespace clview
