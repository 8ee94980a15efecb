#pragma once

#include <list>

#include "viewer/display/texture.hpp"

namespace clview::viewer {

// For each profile on show, a 3D texture from its encoded values to linear light with sRGB's primaries. The light is
// not clipped, so that it blends well at the edge of the gamut.
class ColorTables {
 public:
  GLuint table_for(const ImageInfo& picture);

 private:
  std::list<std::pair<std::shared_ptr<const ColorProfile>, GlTexture>> tables_;  // the newest first
};

}  // namespace clview::viewer
