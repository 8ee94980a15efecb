#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/filters/chain.hpp"
#include "core/filters/operation.hpp"
#include "core/image/image.hpp"

// Every filter in float64, written to be checked against its definition. It shares no arithmetic with the kernels.
namespace clview {

inline Rgba premultiplied(const Rgba& p) { return {p[0] * p[3], p[1] * p[3], p[2] * p[3], p[3]}; }

// As an image of that depth would hold it.
Rgba rounded(Rgba value, Depth depth);

// How many rows a core takes at a time.
inline constexpr int reference_chunk_rows = 32;

// One operation on one image, after the settings' change of depth. A custom kernel has no rows.
class Reference {
 public:
  // The input must outlive it.
  Reference(Operation operation, const Image& input, const ChainSettings& settings);

  [[nodiscard]] const ImageInfo& output() const { return output_; }

  // Whether the operation only rearranges pixels.
  [[nodiscard]] bool exact() const;

  // Whether rounding could fairly tip this pixel either way: between two nearest neighbours, or across a level.
  [[nodiscard]] bool is_tie(int x, int y) const;

  // The result at these columns of a row: straight alpha, clamped for an integer depth, and not rounded.
  [[nodiscard]] std::vector<Rgba> row(int y, std::span<const int> columns) const;

 private:
  struct Tap {
    int x = 0;
    int y = 0;
    Rgba weight{};
  };

  [[nodiscard]] Rgba converted(int x, int y) const;
  [[nodiscard]] Rgba at(int x, int y, Border border) const;
  [[nodiscard]] std::array<double, 2> source_point(int x, int y) const;
  [[nodiscard]] double in_own_units(double sample) const;
  void find_ends(const Levels& levels);
  [[nodiscard]] Rgba rotate(const Rotation& rotation, int x, int y) const;
  [[nodiscard]] std::vector<Rgba> blur_columns(const SeparableBlur& blur, int y) const;
  [[nodiscard]] Rgba blur_across(const SeparableBlur& blur, std::span<const Rgba> columns, int x, int y) const;
  [[nodiscard]] Rgba convolve(const Convolution& convolution, int x, int y) const;
  // One for each kind of operation: its result at these columns of a row. That is premultiplied colour, but for
  // levels, and for those that only move pixels.
  using Columns = std::span<const int>;
  [[nodiscard]] std::vector<Rgba> evaluate(const Rotation& rotation, int y, Columns columns) const;
  [[nodiscard]] std::vector<Rgba> evaluate(const SeparableBlur& blur, int y, Columns columns) const;
  [[nodiscard]] std::vector<Rgba> evaluate(const Convolution& convolution, int y, Columns columns) const;
  [[nodiscard]] std::vector<Rgba> evaluate(const Grayscale& gray, int y, Columns columns) const;
  [[nodiscard]] std::vector<Rgba> evaluate(const Crop& crop, int y, Columns columns) const;
  [[nodiscard]] std::vector<Rgba> evaluate(const Flip& flip, int y, Columns columns) const;
  [[nodiscard]] std::vector<Rgba> evaluate(const Resize& resize, int y, Columns columns) const;
  [[nodiscard]] std::vector<Rgba> evaluate(const RankFilter& filter, int y, Columns columns) const;
  [[nodiscard]] std::vector<Rgba> evaluate(const Levels& levels, int y, Columns columns) const;
  [[nodiscard]] static std::vector<Rgba> evaluate(const CustomKernel& custom, int y, Columns columns);
  [[nodiscard]] Rgba finish(Rgba value) const;

  Operation operation_;
  const Image* input_;
  ImageInfo output_;
  bool linear_;
  CosSin turn_;
  double black_ = 0;  // of levels, in the picture's own units
  double white_ = 1;
  std::vector<Tap> taps_;     // a convolution's weights that are not zero
  std::vector<Rgba> source_;  // premultiplied colour, but for levels
};

// The whole result, rounded to its depth.
Image reference(const Operation& operation, const Image& input, const ChainSettings& settings = {});

// Errors are on premultiplied colour, and 1 is full scale.
struct Comparison {
  double largest_error = 0;  // of the sample that comes nearest to what it is allowed, or goes furthest past
  double allowed_error = 0;
  int x = 0;
  int y = 0;
  int channel = 0;
  double mean_error = 0;           // signed
  std::size_t pixels_checked = 0;  // fewer than all if the footprint is huge: then the edges and an even spread
  Depth depth = Depth::u8;
  bool passed = true;
};

// Judges what a device made of the input with this one filter. Throws Error if the size or depth is wrong, or if it is
// stopped.
Comparison compare(const Image& input, const Filter& filter, const ChainSettings& settings, const Image& result,
                   const std::stop_token& stop = {});

// "largest error 1 of 2 levels allowed, in G at (3, 4); mean +0.002"
std::string to_text(const Comparison& comparison);

}  // namespace clview
