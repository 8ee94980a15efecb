#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/image/pixel_format.hpp"
#include "io/formats/bytes.hpp"
#include "io/metadata/directories.hpp"

namespace clview {

// Pixels an inch. With no unit, only their ratio counts.
struct Resolution {
  double x = 0;
  double y = 0;
  bool has_unit = true;

  // Nothing for zeros, and for square pixels of no size.
  static std::optional<Resolution> from(double x, double y, bool has_unit = true) {
    const auto sound = [](double value) { return value >= 0.01 && value <= 1e8; };
    return sound(x) && sound(y) && (has_unit || x != y) ? std::optional(Resolution{x, y, has_unit}) : std::nullopt;
  }
};

inline constexpr double metres_an_inch = 0.0254;

struct TextEntry {
  static constexpr std::string_view comment = "Comment";  // the keyword in formats that have none

  std::string keyword;
  std::string text;
  bool latin1 = false;  // otherwise UTF-8, or whatever bytes a comment has

  [[nodiscard]] std::string as_comment() const { return keyword == comment ? text : keyword + ": " + text; }
};

// What only a file of the same format can hold: a PNG chunk, a JPEG segment, or a line of a Radiance header.
struct ForeignBlock {
  std::string type;
  Buffer data;
};

struct JpegCoding {
  struct Component {
    std::array<unsigned, 64> quantisation{};
    int across = 1;
    int down = 1;
  };
  std::vector<Component> components;
  bool stores_rgb = false;  // and not YCbCr
};

// All that a file holds besides the picture that was read. Thumbnails are gone already, and so are tags that describe
// how the pixels were stored.
struct Metadata {
  std::string_view format;  // as read_image names it
  std::optional<Resolution> resolution;
  Directories exif;  // a TIFF's own descriptive tags too
  std::string xmp;
  Buffer iptc;
  Buffer photoshop;        // its other image resources
  bool has_paths = false;  // among those
  std::vector<TextEntry> texts;
  std::vector<ForeignBlock> foreign;

  // What no file that clview writes would hold: "2 more pages", "a gain map".
  std::vector<std::string> unkept;
  // How it was stored.
  Depth depth = Depth::u8;
  bool gray = false;
  bool opaque = true;
  bool lossless = true;
  std::optional<JpegCoding> jpeg;
  bool is_screenshot = false;  // that clview took
};

}  // namespace clview
