#include "viewer/view/viewport.hpp"

#include <algorithm>
#include <cmath>

namespace clview::viewer {
namespace {

constexpr double max_zoom = 256;
constexpr double fitted_share = 0.96;

}  // namespace

void Viewport::frame(const Area& area, Size picture) {
  area_ = area;
  picture_ = picture;
  if (fitting_) fit();
  keep_in_sight();
}

void Viewport::fit() {
  fitting_ = true;
  zoom_ = fitting_zoom();
  offset_ = {};
}

void Viewport::zoom_to(double zoom, Point fixed) {
  zoom = std::clamp(zoom, std::min(fitting_zoom(), 1.0) / 4, max_zoom);
  const Point from_centre{fixed.x - area_.centre().x, fixed.y - area_.centre().y};
  const double ratio = zoom / zoom_;
  offset_ = {from_centre.x + (offset_.x - from_centre.x) * ratio, from_centre.y + (offset_.y - from_centre.y) * ratio};
  zoom_ = zoom;
  fitting_ = false;
  keep_in_sight();
}

void Viewport::pan(Point distance) {
  offset_ = {offset_.x + distance.x, offset_.y + distance.y};
  fitting_ = false;
  keep_in_sight();
}

Area Viewport::place(Size picture) const {
  const double width = picture.width * zoom_;
  const double height = picture.height * zoom_;
  return {std::round(area_.centre().x + offset_.x - width / 2), std::round(area_.centre().y + offset_.y - height / 2),
          width, height};
}

std::optional<Viewport::Pixel> Viewport::pixel_at(Point position, Size picture) const {
  const Area placed = place(picture);
  const double x = std::floor((position.x - placed.left) / zoom_);
  const double y = std::floor((position.y - placed.top) / zoom_);
  if (x < 0 || y < 0 || x >= picture.width || y >= picture.height) return std::nullopt;
  return Pixel{static_cast<int>(x), static_cast<int>(y)};
}

double Viewport::fitting_zoom() const {
  const double zoom =
      std::min(std::max(area_.width, 1.0) / picture_.width, std::max(area_.height, 1.0) / picture_.height);
  // A picture that only just fits is better sharp than with a margin.
  if (zoom >= 1 && zoom * fitted_share < 1) return 1;
  return std::min(zoom * fitted_share, max_zoom);
}

void Viewport::keep_in_sight() {
  const double reach_x = picture_.width * zoom_ / 2 + area_.width * 0.45;
  const double reach_y = picture_.height * zoom_ / 2 + area_.height * 0.45;
  offset_ = {std::clamp(offset_.x, -reach_x, reach_x), std::clamp(offset_.y, -reach_y, reach_y)};
}

}  // namespace clview::viewer
