#include "viewer/display/color_table.hpp"

#include "io/color/to_srgb.hpp"
#include "system/process/parallel.hpp"

namespace clview::viewer {
namespace {

// With every fifth level as a point, blending between them errs by about a level at most.
constexpr int points_on_an_axis = 52;

GlTexture make_color_table(ImageInfo picture) {
  static constexpr int side = points_on_an_axis;
  picture.transfer = Transfer::encoded;  // the shader has encoded linear light by then
  const LinearSrgbConverter to_linear_srgb(picture);
  std::vector<Rgb> colours(std::size_t{side} * side * side);
  parallel_for(side, [&](int blue) {
    const std::span plane = std::span(colours).subspan(std::size_t{side} * side * blue, std::size_t{side} * side);
    const auto value = [](int point) { return static_cast<float>(point) / (side - 1); };
    for (int i = 0; i < side * side; ++i) plane[i] = {value(i % side), value(i / side), value(blue)};
    to_linear_srgb(plane);
  });
  GlTexture texture{gl_generate(glGenTextures)};
  glBindTexture(GL_TEXTURE_3D, texture);
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MAX_LEVEL, 0);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB32F, side, side, side, 0, GL_RGB, GL_FLOAT, colours.data());
  return texture;
}

}  // namespace

GLuint ColorTables::table_for(const ImageInfo& picture) {
  for (const auto& [profile, table] : tables_) {
    if (profile == picture.profile) return table;
  }
  if (tables_.size() == 2) tables_.pop_back();  // one for the result, and one for an input that is newer
  return tables_.emplace_front(picture.profile, make_color_table(picture)).second;
}

}  // namespace clview::viewer
