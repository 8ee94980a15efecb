#pragma once

#include <map>

#include "core/image/image.hpp"
#include "interop/gl/handle.hpp"
#include "viewer/display/shader.hpp"

namespace clview::viewer {

// A texture's premultiplied copies at full, half, quarter size and so on. Only the levels that are asked for are made.
class MipChain {
 public:
  struct Level {
    GLuint texture = 0;
    Size size;
    int factor = 1;  // how many of the picture's pixels one texel spans, each way
  };

  // The texture has straight alpha and is only read. Call this whenever its pixels change.
  void show(GLuint texture, const ImageInfo& picture);

  [[nodiscard]] const ImageInfo& picture() const { return picture_; }

  // The smallest level that still has a texel for each window pixel. Changes the framebuffer and the viewport.
  Level level_for(double zoom);

  // At the texture's own depth, with full scale as 1.
  Rgba pixel(int x, int y);

 private:
  struct Copy {
    GlTexture texture;
    Size size;
    Depth depth = Depth::u8;
    bool current = false;
  };

  Level derive(const Level& from, int step);

  GLuint source_ = 0;
  ImageInfo picture_;
  std::map<int, Copy> copies_;  // by factor
  GlFramebuffer framebuffer_{gl_generate(glGenFramebuffers)};
  Shader reduce_{"reduce.frag.glsl"};
};

}  // namespace clview::viewer
