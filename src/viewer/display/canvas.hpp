#pragma once

#include <memory>

#include "core/image.hpp"
#include "viewer/display/program.hpp"
#include "viewer/display/pyramid.hpp"
#include "viewer/model/inspection.hpp"
#include "viewer/model/viewport.hpp"

namespace clview::viewer {

struct Target {
  GLuint framebuffer = 0;
  Size size;
  float scale = 1;  // 2 on a HiDPI screen
};

// Fills an area of the bound framebuffer with 0xRRGGBB.
void clear_area(const Target& target, const Area& area, unsigned colour);

// Draws the result, and the original where it is compared with it.
class Canvas {
 public:
  void show_result(GLuint texture, const Picture& picture) { result_.show(texture, picture); }

  // Uploads it, unless it is the same as before. Null frees the copy.
  void show_original(const std::shared_ptr<const Image>& image);

  [[nodiscard]] const Picture& result() const { return result_.picture(); }
  Rgba result_pixel(Viewport::Pixel pixel) { return result_.pixel(pixel.x, pixel.y); }

  // Leaves the target's framebuffer bound.
  void draw(const Target& target, const Viewport& viewport, const Inspection& inspection);

 private:
  struct Scene {
    const Target& target;
    const Viewport& viewport;
    const Inspection& inspection;
  };

  void draw_picture(const Scene& scene, const Area& clip, Pyramid& picture, Pyramid* subtracted = nullptr);
  void bind_layer(const Scene& scene, const std::string& name, GLint unit, const Pyramid::Level& level, Size picture);

  Pyramid result_;
  Pyramid original_;
  std::shared_ptr<const Image> original_image_;
  GlTexture original_texture_;
  Program program_{"picture.frag.glsl"};
};

}  // namespace clview::viewer
