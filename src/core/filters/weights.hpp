#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace clview {

inline constexpr int max_footprint_side = 255;

// A grid of weights that lies on the image as written. The anchor is the cell over the pixel being computed.
struct Weights {
  int width = 0;
  int height = 0;
  int anchor_x = 0;
  int anchor_y = 0;
  std::vector<double> values;  // row by row

  // Anchored at (floor((width-1)/2), floor((height-1)/2)). With no values, all are zero.
  static Weights centred(int width, int height, std::vector<double> values = {}) {
    values.resize(static_cast<std::size_t>(width) * height);
    return {width, height, (width - 1) / 2, (height - 1) / 2, std::move(values)};
  }

  double& at(int x, int y) { return values[static_cast<std::size_t>(y) * width + x]; }
  [[nodiscard]] double at(int x, int y) const { return values[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Weights&) const = default;
};

// Which channels a convolution's grids are for.
enum class ChannelModel {
  shared,  // one grid for every channel
  rgb,     // three grids: R, G, B
  ycbcr,   // three grids: Y, Cb, Cr (JFIF)
};

// A convolution as a preset, typed weights or a weights file gives it.
struct ConvolutionWeights {
  std::vector<Weights> grids;
  ChannelModel model = ChannelModel::shared;
  std::optional<double> div;
  std::optional<double> bias;

  bool operator==(const ConvolutionWeights&) const = default;
};

}  // namespace clview
