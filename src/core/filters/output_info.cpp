#include <algorithm>
#include <cmath>
#include <limits>

#include "core/custom/expression.hpp"
#include "core/filters/operation.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

Size filtered_size(Size input, Border border, int width, int height) {
  if (border != Border::crop) return input;
  if (width > input.width || height > input.height) {
    throw Error("border=crop leaves nothing: the {}x{} footprint is larger than the {}x{} image; use another border",
                width, height, input.width, input.height);
  }
  return {input.width - width + 1, input.height - height + 1};
}

// A mean stays within its inputs. Any other sum may be negative, and once divided by alpha may be anything.
void widen_range(ImageInfo& info, bool mean, double gain, double offset = 0) {
  const double trough = (mean ? info.trough : -info.peak) * gain - offset;
  const bool known = (mean || info.opaque) && trough >= std::numeric_limits<float>::lowest();
  info.trough = known ? static_cast<float>(trough) : -std::numeric_limits<float>::infinity();
  if (std::isinf(info.peak)) return;
  const double peak = info.peak * gain + offset;
  const bool finite = peak <= std::numeric_limits<float>::max();
  info.peak = finite ? static_cast<float>(std::max(peak, 1.0)) : std::numeric_limits<float>::infinity();
}

void update(ImageInfo& info, const Rotation& rotation) {
  if (!moves_exactly(rotation, info.size)) {
    info.opaque = info.opaque && rotation.border != Border::transparent;
    widen_range(info, rotation.interpolation != Interpolation::cubic, amplification(rotation));
  }
  const CosSin turn = cos_sin(rotation.degrees);
  info.moved = info.moved || turn.cos != 1;
  info.transposed = info.transposed != (std::abs(turn.sin) > std::abs(turn.cos));
  if (!rotation.expand) return;
  const auto extent = [&](int along, int across) {
    return std::llround(std::ceil(std::abs(along * turn.cos) + std::abs(across * turn.sin) - 1e-6));
  };
  const auto [width, height] = info.size;
  try {
    info.size = checked_size(extent(width, height), extent(height, width));
  } catch (const Error& error) {
    throw Error("rotate with canvas=expand: {}", error.what());
  }
}

void update(ImageInfo& info, const SeparableBlur& blur) {
  const auto side = static_cast<int>(blur.taps.size());
  info.size = filtered_size(info.size, blur.border, side, side);
  if (blur.unsharp_amount) {
    widen_range(info, false, amplification(blur));
  } else if (blur.border == Border::transparent) {
    info.opaque = false;
  }
}

void update(ImageInfo& info, const Convolution& convolution) {
  const Weights& grid = convolution.grids.front();
  info.size = filtered_size(info.size, convolution.border, grid.width, grid.height);
  info.gray = info.gray && convolution.model == ChannelModel::shared;
  if (convolution.filters_alpha && convolution.border == Border::transparent) info.opaque = false;
  const double most = gain(convolution);
  const double bias = std::abs(convolution.bias);
  if (convolution.model == ChannelModel::ycbcr) {
    // A colour is luma plus under twice a chroma, which is centred on about a half.
    widen_range(info, false, 3 * most, most + 1 + 3 * bias);
  } else {
    widen_range(info, convolution.filters_alpha, most, bias);
  }
}

void update(ImageInfo& info, const Grayscale& /*gray*/) { info.gray = true; }

void update(ImageInfo& info, const CustomKernel& custom) {
  if (const Value* size = find_value(custom.calls.back().settings, "output_size")) {
    const std::vector<int> sides =
        Evaluator(custom, custom.calls.back(), info.size).counts("output_size", *size, 2, {1, max_image_side});
    if (sides.size() != 2) throw UsageError("custom: output_size takes two numbers, as in width/2,height/2");
    info.size = checked_size(sides[0], sides[1]);
  }
  info.gray = false;
  info.opaque = false;
  info.peak = std::numeric_limits<float>::infinity();
  info.trough = -info.peak;
}

}  // namespace

Size output_size(const Operation& operation, Size input) { return output_info(operation, {.size = input}).size; }

ImageInfo at_depth(ImageInfo info, Depth depth) {
  info.format.depth = depth;
  if (depth != Depth::f32) {
    info.transfer = Transfer::encoded;
    info.peak = 1;
    info.trough = 0;
  }
  return info;
}

ImageInfo output_info(const Operation& operation, const ImageInfo& input) {
  ImageInfo info = input;
  std::visit([&](const auto& held) { update(info, held); }, operation);
  info.moved = info.moved || info.size != input.size;
  info.format.channels = info.fewest_channels();
  return at_depth(info, info.depth());
}

}  // namespace clview
