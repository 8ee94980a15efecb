#pragma once

#include <map>

#include "core/image.hpp"
#include "interop/gl_handle.hpp"
#include "viewer/display/program.hpp"

namespace clview::viewer {

// A texture's premultiplied copies at full, half, quarter size and so on. Only the levels that are asked for are made.
class Pyramid {
 public:
  struct Level {
    GLuint texture = 0;
    Size size;
    int factor = 1;  // how many of the picture's pixels one texel spans, each way
  };

  // The texture has straight alpha and is only read. Call this whenever its pixels change.
  void show(GLuint texture, const Picture& picture);

  [[nodiscard]] const Picture& picture() const { return picture_; }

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
  Picture picture_;
  std::map<int, Copy> copies_;  // by factor
  GlFramebuffer framebuffer_{gl_generate(glGenFramebuffers)};
  Program reduce_{"reduce.frag.glsl"};
};

}  // namespace clview::viewer
