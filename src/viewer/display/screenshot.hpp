#pragma once

#include <functional>

#include "core/image/image.hpp"
#include "viewer/display/canvas.hpp"

namespace clview::viewer {

// Paints into a texture and reads it back. The window's own pixels are undefined once swapped, or where covered.
Image capture(Target like, const std::function<void(const Target&)>& paint);

// The picture at the top left of a texture.
Image download(GLuint texture, ImageInfo info);

}  // namespace clview::viewer
