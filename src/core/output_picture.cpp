#include <algorithm>
#include <cmath>
#include <limits>

#include "core/operation.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

Size windowed_size(Size input, Border border, int width, int height) {
  if (border != Border::crop) return input;
  if (width > input.width || height > input.height) {
    throw Error("border=crop leaves nothing: the {}x{} window is larger than the {}x{} image; use another border",
                width, height, input.width, input.height);
  }
  return {input.width - width + 1, input.height - height + 1};
}

void scale_peak(Picture& picture, double gain, double offset = 0) {
  if (std::isinf(picture.peak)) return;
  const double peak = picture.peak * gain + offset;
  const bool finite = peak <= std::numeric_limits<float>::max();
  picture.peak = finite ? static_cast<float>(std::max(peak, 1.0)) : std::numeric_limits<float>::infinity();
}

void update(Picture& picture, const Rotation& rotation) {
  if (!moves_exactly(rotation, picture.size)) {
    picture.opaque = picture.opaque && rotation.border != Border::transparent;
    if (rotation.interpolation == Interpolation::cubic) scale_peak(picture, 1.25 * 1.25);
  }
  if (!rotation.expand) return;
  const CosSin turn = cos_sin(rotation.degrees);
  const auto extent = [&](int along, int across) {
    return std::llround(std::ceil(std::abs(along * turn.cos) + std::abs(across * turn.sin) - 1e-6));
  };
  const auto [width, height] = picture.size;
  try {
    picture.size = checked_size(extent(width, height), extent(height, width));
  } catch (const Error& error) {
    throw Error("rotate with canvas=expand: {}", error.what());
  }
}

void update(Picture& picture, const SeparableBlur& blur) {
  const auto side = static_cast<int>(blur.taps.size());
  picture.size = windowed_size(picture.size, blur.border, side, side);
  if (blur.unsharp_amount) {
    scale_peak(picture, 1 + 2 * *blur.unsharp_amount);
  } else if (blur.border == Border::transparent) {
    picture.opaque = false;
  }
}

void update(Picture& picture, const Convolution& convolution) {
  const Weights& grid = convolution.grids.front();
  picture.size = windowed_size(picture.size, convolution.border, grid.width, grid.height);
  picture.gray = picture.gray && convolution.model == ChannelModel::shared;
  if (convolution.filters_alpha && convolution.border == Border::transparent) picture.opaque = false;
  const double amplification = gain(convolution);
  const double bias = std::abs(convolution.bias);
  if (convolution.model == ChannelModel::ycbcr) {
    // A colour is luma plus under twice a chroma, which is centred on about a half.
    scale_peak(picture, 3 * amplification, amplification + 1 + 3 * bias);
  } else {
    scale_peak(picture, amplification, bias);
  }
}

void update(Picture& picture, const Grayscale& /*gray*/) { picture.gray = true; }

void update(Picture& picture, const CustomKernel& /*kernel*/) {
  picture.gray = false;
  picture.opaque = false;
  picture.peak = std::numeric_limits<float>::infinity();
}

}  // namespace

Size output_size(const Operation& operation, Size input) { return output_picture(operation, {.size = input}).size; }

Picture at_depth(Picture picture, Depth depth) {
  picture.depth = depth;
  if (depth != Depth::f32) {
    picture.linear_light = false;
    picture.peak = 1;
  }
  return picture;
}

Picture output_picture(const Operation& operation, const Picture& input) {
  Picture picture = input;
  std::visit([&](const auto& held) { update(picture, held); }, operation);
  return at_depth(picture, picture.depth);
}

}  // namespace clview
