#pragma once

#include <map>

#include "core/image/image.hpp"
#include "viewer/display/shader.hpp"
#include "viewer/display/texture.hpp"

namespace clview::viewer {

// A picture with straight alpha, at the top left of a texture.
struct TexturedPicture {
  GLuint texture = 0;
  ImageInfo info;
  Size room;
};

// A texture's premultiplied copies at full, half, quarter size and so on. Only the levels that are asked for are made.
class MipChain {
 public:
  struct Level {
    GLuint texture = 0;
    Size size;
    Size room;
    int factor = 1;  // how many of the picture's pixels one texel spans, each way
  };

  // The texture is only read. Call this whenever its pixels change.
  void show(const TexturedPicture& source);

  [[nodiscard]] const ImageInfo& picture() const { return source_.info; }
  [[nodiscard]] bool empty() const { return source_.texture == 0; }

  // The smallest level that still has a texel for each window pixel. Changes the framebuffer and the viewport.
  Level level_for(double zoom);

  // Whether NaN and infinity get colours of their own in the levels.
  void mark_non_finite(bool on);

  // At the texture's own depth, with full scale as 1.
  Rgba pixel(int x, int y);

 private:
  struct Copy {
    GlTexture texture;
    Size room;
    Depth depth = Depth::u8;
    bool current = false;
  };

  Level derive(const Level& from, int step);

  TexturedPicture source_;
  bool marks_ = false;
  std::map<int, Copy> copies_;  // by factor
  GlFramebuffer framebuffer_{gl_generate(glGenFramebuffers)};
  Shader reduce_{"reduce.frag.glsl"};
};

}  // namespace clview::viewer
