#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "core/filters/chain.hpp"
#include "core/filters/weights.hpp"
#include "core/image/image.hpp"

// What a filter means, with every default worked out. The planner and the reference both start from here.
namespace clview {

enum class Border { clamp, mirror, reflect101, wrap, black, transparent, crop };
enum class Interpolation { nearest, linear, cubic };

// As after border= and interp=, in the enums' order.
inline constexpr std::array<std::string_view, 7> border_names{"clamp", "mirror",      "reflect101", "wrap",
                                                              "black", "transparent", "crop"};
inline constexpr std::array<std::string_view, 3> interpolation_names{"nearest", "linear", "cubic"};

struct Rotation {
  enum class Canvas { keep, expand, crop };
  static constexpr std::array<std::string_view, 3> canvas_names{"keep", "expand", "crop"};

  double degrees = 0;
  Interpolation interpolation = Interpolation::linear;
  Canvas canvas = Canvas::keep;
  Border border = Border::transparent;
};

// gaussian, box and unsharp: the same taps along each axis.
struct SeparableBlur {
  std::vector<double> taps;  // an odd count, symmetric, summing to 1
  Border border = Border::clamp;
  std::optional<double> unsharp_amount;
};

// convolve, diamond, disc and motion: colour = sum(weight x pixel) + bias x alpha.
struct Convolution {
  std::vector<Weights> grids;  // already divided by div; one, or three of one size and anchor
  ChannelModel model = ChannelModel::shared;
  double bias = 0;             // full scale is 1
  bool filters_alpha = false;  // by the first grid over its sum, which is not zero; otherwise each pixel keeps its own
  Border border = Border::clamp;
};

struct Grayscale {};

struct Rectangle {
  int left = 0;
  int top = 0;
  Size size;

  bool operator==(const Rectangle&) const = default;
};

struct Crop {
  std::optional<Size> size;  // none: all that lies right of x and below y
  std::optional<int> x;      // none: centred
  std::optional<int> y;

  // It may reach outside the picture.
  [[nodiscard]] Rectangle rectangle_in(Size picture) const;
};

struct Flip {
  bool vertical = false;
};

struct Resize {
  double scale = 1;  // if neither side is given
  std::optional<int> width;
  std::optional<int> height;
  Interpolation interpolation = Interpolation::cubic;
};

// median, erode and dilate. NaN ranks above every number.
struct RankFilter {
  enum class Rank { least, median, greatest };

  Rank rank = Rank::median;
  int radius = 0;
  bool disc = false;
  Border border = Border::clamp;

  [[nodiscard]] int side() const { return 2 * radius + 1; }
  // How far the footprint reaches along one axis, at this distance along the other.
  [[nodiscard]] int reach_at(int offset) const;
};

// A sample's value as it was typed: in the picture's own units, or in per cent.
struct Level {
  double value = 0;
  bool percent = false;

  [[nodiscard]] double at(Depth depth) const { return percent ? value * full_scale(depth) / 100 : value; }
  bool operator==(const Level&) const = default;
};

// levels and threshold, which change straight colour. An end that is missing is the picture's own least or greatest.
struct Levels {
  std::optional<Level> black;
  std::optional<Level> white;
  double gamma = 1;
  bool thresholds = false;  // at black
};

// What a key can give to a picture argument, beside a named result or a file.
inline constexpr std::array<std::string_view, 5> source_names{"input", "output", "weights", "original", "previous"};

// One of a custom filter's kernels, with the filter's keys over the defaults in its comments.
struct KernelCall {
  std::string name;  // empty: the file's first
  Values arguments;
  Values settings;  // group, range, pad and the filter's other keys
};

struct CustomKernel {
  CustomSource source;
  std::string text;  // as after -f
  Pictures pictures;
  std::vector<KernelCall> calls;          // in turn; at least one
  std::set<std::string> typed_arguments;  // the keys that some kernel must take
  std::map<std::string, std::string> defines;
  std::optional<Weights> weights;
  Interpolation interpolation = Interpolation::linear;  // nearest or linear
  Border border = Border::clamp;                        // never crop
};

using Operation =
    std::variant<Rotation, SeparableBlur, Convolution, Grayscale, Crop, Flip, Resize, RankFilter, Levels, CustomKernel>;

// Throws UsageError, naming the key, if the filter's values are out of range or contradict each other.
Operation resolve(const Filter& filter);

// The largest sum of magnitudes among its grids: the most that it can amplify by.
double gain(const Convolution& convolution);

// By how much an operation can multiply an error in its input. For a user's kernel that is unknown, and taken as 1.
double amplification(const Operation& operation);

// Exact at right angles.
struct CosSin {
  double cos = 1;
  double sin = 0;
};
CosSin cos_sin(double degrees);

// Whether the operation only rearranges pixels: crops, flips, half turns, and quarter turns with expand or of a square.
bool moves_exactly(const Operation& operation, Size input);

// Throws an Error if a crop leaves nothing, or a canvas grows past the limits.
Size output_size(const Operation& operation, Size input);

// The picture after --depth: linear light survives only as float.
ImageInfo at_depth(ImageInfo info, Depth depth);

// The picture after the operation: its size, whether it is still surely grey or opaque, and a bound on its peak.
// Where it is translucent, that bounds premultiplied colour.
ImageInfo output_info(const Operation& operation, const ImageInfo& input);

}  // namespace clview
