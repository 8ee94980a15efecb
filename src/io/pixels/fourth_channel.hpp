#pragma once

#include "core/image/image.hpp"

// Bringing the ways in which files use their last channel to the one in Image, which is straight alpha.
namespace clview {

// For a channel that the file marks as unused.
void discard_alpha(Image& image);

// Many programs declare an alpha channel and never fill it. No one saves a picture that is wholly invisible.
void discard_alpha_if_all_zero(Image& image);

void unpremultiply(Image& image);

}  // namespace clview
