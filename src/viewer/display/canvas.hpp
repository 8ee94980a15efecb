#pragma once

#include <memory>

#include "core/image/image.hpp"
#include "viewer/display/color_table.hpp"
#include "viewer/display/mip_chain.hpp"
#include "viewer/display/shader.hpp"
#include "viewer/view/inspection.hpp"
#include "viewer/view/viewport.hpp"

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
  void show_result(const TexturedPicture& result) { result_.show(result); }

  // Uploads it, unless it is the same as before. Null frees the copy.
  void show_original(const std::shared_ptr<const Image>& image);

  Rgba result_pixel(Viewport::Pixel pixel) { return result_.pixel(pixel.x, pixel.y); }

  // Leaves the target's framebuffer bound.
  void draw(const Target& target, const Viewport& viewport, const Inspection& inspection);

 private:
  struct Scene {
    const Target& target;
    const Viewport& viewport;
    const Inspection& inspection;
  };

  void draw_picture(const Scene& scene, const Area& clip, MipChain& picture, MipChain* subtracted = nullptr);
  void set_display(const DisplayRange& range, bool of_the_original);
  void bind_layer(const Scene& scene, const std::string& name, GLint unit, const MipChain::Level& level, Size picture);

  MipChain result_;
  MipChain original_;
  std::shared_ptr<const Image> original_image_;
  std::optional<Range> original_extent_;  // found when it is first needed
  GlTexture original_texture_;
  ColorTables color_tables_;
  Shader shader_{"picture.frag.glsl"};
};

}  // namespace clview::viewer
