#include "viewer/display/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "core/image/channels.hpp"
#include "core/image/color.hpp"
#include "viewer/display/texture.hpp"

namespace clview::viewer {
namespace {

constexpr unsigned backdrop = 0x0e0f12;
constexpr double grid_zoom = 12;  // where the pixel grid appears
constexpr float checker_size = 10;
// A sampler's weights are never quite zero, and the least share of a far brighter neighbour would show.
constexpr float brightest_to_blend = 256;

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

// The whole pixels of an area, counted from the bottom as GL does.
Box to_box(const Target& target, const Area& area) {
  const auto whole = [](double position) { return static_cast<int>(std::lround(position)); };
  return {whole(area.left), target.size.height - whole(area.bottom()), whole(area.right()) - whole(area.left),
          whole(area.bottom()) - whole(area.top)};
}

Area overlap(const Area& a, const Area& b) {
  const double left = std::max(a.left, b.left);
  const double top = std::max(a.top, b.top);
  return {left, top, std::max(std::min(a.right(), b.right()) - left, 0.0),
          std::max(std::min(a.bottom(), b.bottom()) - top, 0.0)};
}

}  // namespace

void clear_area(const Target& target, const Area& area, unsigned colour) {
  const Box box = to_box(target, area);
  const auto channel = [&](unsigned shift) { return static_cast<float>((colour >> shift) & 0xffU) / 255; };
  glEnable(GL_SCISSOR_TEST);
  glScissor(box.x, box.y, box.width, box.height);
  glClearColor(channel(16), channel(8), channel(0), 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

void Canvas::show_original(const std::shared_ptr<const Image>& image) {
  if (image == original_image_) return;
  const bool same_shape = image && original_image_ && image->size() == original_image_->size() &&
                          image->depth() == original_image_->depth();
  if (!same_shape) original_texture_ = image ? make_texture(image->size(), image->depth()) : GlTexture{};
  original_image_ = image;
  original_extent_.reset();
  if (!image) return original_.show({});
  image->format().channels == 4 ? upload(original_texture_, *image)
                                : upload(original_texture_, with_channels(*image, 4));
  original_.show({original_texture_, image->info, image->size()});
}

void Canvas::draw(const Target& target, const Viewport& viewport, const Inspection& inspection) {
  const Scene scene{target, viewport, inspection};
  const Area& area = viewport.area();
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  clear_area(target, area, backdrop);
  for (MipChain* picture : {&result_, &original_}) picture->mark_non_finite(inspection.marks_non_finite);

  if (!original_image_ || !inspection.needs_original()) {
    if (!result_.empty()) draw_picture(scene, area, result_);
  } else if (inspection.original_held) {
    draw_picture(scene, area, original_);
  } else if (inspection.view == View::difference) {
    draw_picture(scene, area, result_, &original_);
  } else {
    const double before = area.width * inspection.split;
    draw_picture(scene, {area.left, area.top, before, area.height}, original_);
    draw_picture(scene, {area.left + before, area.top, area.width - before, area.height}, result_);
  }
}

void Canvas::draw_picture(const Scene& scene, const Area& clip, MipChain& picture, MipChain* subtracted) {
  const double zoom = scene.viewport.zoom();
  const ImageInfo& shown = picture.picture();
  const bool difference = subtracted != nullptr;
  const MipChain::Level level = picture.level_for(zoom);
  const MipChain::Level other_level = difference ? subtracted->level_for(zoom) : level;

  Area placed = scene.viewport.place(shown.size);
  placed.width = std::max(placed.width, 1.0);
  placed.height = std::max(placed.height, 1.0);
  const Box box = to_box(scene.target, overlap(placed, clip));
  glBindFramebuffer(GL_FRAMEBUFFER, scene.target.framebuffer);
  glViewport(box.x, box.y, box.width, box.height);

  // The exposure has a slider only while the result is float. It then covers both sides of a split.
  const bool exposed = (result_.empty() ? shown : result_.picture()).depth() == Depth::f32;
  const DisplayRange& range = scene.inspection.range;
  const bool maps = !difference && range.map != ColourMap::none;
  const bool one_value = maps || (!difference && range.channel != ShownChannel::all);
  const bool stretches = one_value || (!difference && !range.full());
  const bool converts = !difference && !one_value && !shown.has_srgb_colours();
  shader_.use({{"PROFILE", converts},
               {"REDUCED", zoom < 1},
               {"SPARE_ROOM", level.room != level.size},
               {"NEAREST", shown.peak > brightest_to_blend},
               {"DIFFERENCE", difference},
               {"ENCODE_OTHER", difference && subtracted->picture().linear_light() && !shown.linear_light()},
               {"STRETCH", stretches},
               {"ONE_VALUE", one_value},
               {"MAP", maps},
               {"GAIN", difference || stretches || converts || exposed || shown.depth() == Depth::f32},
               {"LINEAR_LIGHT", !difference && !maps && range.channel != ShownChannel::alpha && shown.linear_light()},
               {"CHECKERBOARD", !difference && !shown.opaque}});
  bind_layer(scene, "picture", 0, level, shown.size);
  if (converts) shader_.bind("color_table", 1, color_tables_.table_for(shown), GL_TEXTURE_3D);
  if (difference) bind_layer(scene, "other", 1, other_level, subtracted->picture().size);

  const double stops = exposed ? scene.inspection.exposure_stops : 0;
  const double gain = difference ? scene.inspection.difference_gain : std::exp2(stops);
  glUniform1f(shader_.uniform("gain"), static_cast<float>(gain));
  glUniform1f(shader_.uniform("zoom"), static_cast<float>(zoom));
  glUniform1f(shader_.uniform("grid_strength"), zoom >= grid_zoom * scene.target.scale ? 0.2F : 0.0F);
  glUniform1f(shader_.uniform("checker_size"), std::round(checker_size * scene.target.scale));
  if (stretches) set_display(range, &picture == &original_);
  shader_.fill();
}

void Canvas::set_display(const DisplayRange& range, bool of_the_original) {
  if (of_the_original && range.automatic() && !original_extent_) {
    const auto [least, greatest] = original_image_->extent();
    original_extent_ = {least, greatest};
  }
  const bool alpha = range.channel == ShownChannel::alpha;
  const auto [black, white] = alpha             ? Range{}
                              : of_the_original ? range.points_for(original_extent_.value_or(Range{}))
                                                : range.points();
  glUniform1f(shader_.uniform("black"), static_cast<float>(black));
  glUniform1f(shader_.uniform("slope"), static_cast<float>(1 / (white - black)));
  std::array<float, 4> shares{};
  if (range.channel == ShownChannel::all) {
    std::ranges::copy(luma_weights, shares.begin());
  } else {
    shares.at(static_cast<int>(range.channel) - 1) = 1;
  }
  glUniform4fv(shader_.uniform("channel_shares"), 1, shares.data());
  glUniform1uiv(shader_.uniform("map_stops"), std::tuple_size_v<MapStops>, stops_of(range.map).data());
}

void Canvas::bind_layer(const Scene& scene, const std::string& name, GLint unit, const MipChain::Level& level,
                        Size picture) {
  const Area placed = scene.viewport.place(picture);
  const double texel = scene.viewport.zoom() * level.factor;  // in window pixels
  const double width = level.size.width * texel;
  const double height = level.size.height * texel;
  // Near 1:1 the taps close in, so that the picture does not turn soft all at once.
  const double spread = level.factor > 1 ? 0.5 : std::clamp(2 * (1 - texel), 0.0, 0.5);

  const auto single = [](double value) { return static_cast<float>(value); };
  shader_.bind(name + "_texture", unit, level.texture);
  glUniform4f(shader_.uniform(name + ".to_texture"), single(1 / width), single(-1 / height),
              single(-placed.left / width), single((scene.target.size.height - placed.top) / height));
  glUniform2f(shader_.uniform(name + ".size"), single(level.size.width), single(level.size.height));
  glUniform2f(shader_.uniform(name + ".room"), single(level.room.width), single(level.room.height));
  glUniform2f(shader_.uniform(name + ".spread"), single(spread / level.size.width), single(spread / level.size.height));
}

}  // namespace clview::viewer
