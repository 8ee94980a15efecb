#pragma once

#include <optional>

#include "core/image/image.hpp"

namespace clview::viewer {

struct Point {
  double x = 0;
  double y = 0;
};

// In framebuffer pixels, from the window's top left.
struct Area {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] double right() const { return left + width; }
  [[nodiscard]] double bottom() const { return top + height; }
  [[nodiscard]] Point centre() const { return {left + width / 2, top + height / 2}; }
};

// Zoom and pan. It is anchored at a picture's centre, so pictures of different sizes line up.
class Viewport {
 public:
  // Call it before the rest, each frame. While fitting, the zoom follows the area and the picture.
  void frame(const Area& area, Size picture);

  void fit();
  void zoom_to(double zoom, Point fixed);
  void pan(Point distance);

  [[nodiscard]] bool fitting() const { return fitting_; }
  [[nodiscard]] double zoom() const { return zoom_; }
  [[nodiscard]] const Area& area() const { return area_; }

  // Starts on a whole pixel, so that 1:1 is exact.
  [[nodiscard]] Area place(Size picture) const;

  struct Pixel {
    int x = 0;
    int y = 0;
  };
  [[nodiscard]] std::optional<Pixel> pixel_at(Point position, Size picture) const;

 private:
  [[nodiscard]] double fitting_zoom() const;
  void keep_in_sight();

  Area area_;
  Size picture_{1, 1};
  bool fitting_ = true;
  double zoom_ = 1;
  Point offset_;  // from the area's centre to the picture's
};

}  // namespace clview::viewer
