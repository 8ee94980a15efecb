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
  for (float* bound : {&info.peak, &info.finite_peak}) {
    const double peak = *bound * gain + offset;
    const bool finite = peak <= std::numeric_limits<float>::max();
    *bound = finite ? static_cast<float>(std::max(peak, 1.0)) : std::numeric_limits<float>::infinity();
  }
}

// The outermost pixel centres, once turned, must lie where the interpolation finds all its neighbours.
Size inscribed_size(Size input, const Rotation& rotation) {
  const CosSin turn = cos_sin(rotation.degrees);
  const int margin = rotation.interpolation == Interpolation::cubic ? 2 : 0;
  const auto fits = [&](int along, int across, int room) {
    return std::abs((along - 1) * turn.cos) + std::abs((across - 1) * turn.sin) <= room - 1 - margin;
  };
  const int longest = std::max(input.width, input.height);
  for (int side = longest; side > 1; --side) {
    const auto scaled = [&](int full) {
      return std::max(static_cast<int>(std::lround(1.0 * full * side / longest)), 1);
    };
    const Size size{scaled(input.width), scaled(input.height)};
    if (fits(size.width, size.height, input.width) && fits(size.height, size.width, input.height)) return size;
  }
  return {1, 1};
}

Size named_size(std::string_view filter, double width, double height) {
  try {
    return checked_size(std::max(std::llround(width), 1LL), std::max(std::llround(height), 1LL));
  } catch (const Error& error) {
    throw Error("{}: {}", filter, error.what());
  }
}

void update(ImageInfo& info, const Rotation& rotation) {
  if (!moves_exactly(rotation, info.size)) {
    info.opaque = info.opaque && rotation.border != Border::transparent;
    widen_range(info, rotation.interpolation != Interpolation::cubic, amplification(rotation));
    if (rotation.canvas == Rotation::Canvas::crop) info.size = inscribed_size(info.size, rotation);
  }
  const CosSin turn = cos_sin(rotation.degrees);
  info.moved = info.moved || turn.cos != 1;
  info.transposed = info.transposed != (std::abs(turn.sin) > std::abs(turn.cos));
  if (rotation.canvas != Rotation::Canvas::expand) return;
  const auto extent = [&](int along, int across) {
    return std::ceil(std::abs(along * turn.cos) + std::abs(across * turn.sin) - 1e-6);
  };
  const auto [width, height] = info.size;
  info.size = named_size("rotate with canvas=expand", extent(width, height), extent(height, width));
}

void update(ImageInfo& info, const Crop& crop) {
  const auto [left, top, size] = crop.rectangle_in(info.size);
  if (std::min({left, top, size.width - 1, size.height - 1}) < 0 || left + size.width > info.size.width ||
      top + size.height > info.size.height) {
    throw Error("crop: {}x{} at {},{} does not lie inside the {}x{} image", size.width, size.height, left, top,
                info.size.width, info.size.height);
  }
  info.size = size;
}

void update(ImageInfo& info, const Flip& /*flip*/) { info.moved = true; }

void update(ImageInfo& info, const Resize& resize) {
  const double width = info.size.width;
  const double height = info.size.height;
  const double scale = resize.width ? *resize.width / width : resize.height ? *resize.height / height : resize.scale;
  info.size = named_size("resize", width * scale, resize.height ? *resize.height : height * scale);
  widen_range(info, resize.interpolation != Interpolation::cubic, amplification(resize));
}

void update(ImageInfo& info, const RankFilter& filter) {
  info.size = filtered_size(info.size, filter.border, filter.side(), filter.side());
  if (filter.border == Border::transparent && filter.rank != RankFilter::Rank::greatest) info.opaque = false;
}

void update(ImageInfo& info, const Levels& levels) {
  if (!info.opaque) return;  // alpha stays, and with it whatever bounded that
  if (levels.thresholds || std::isfinite(info.peak)) info.peak = 1;
  info.finite_peak = 1;
  info.trough = 0;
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
  info.peak = info.finite_peak = std::numeric_limits<float>::infinity();
  info.trough = -info.peak;
}

}  // namespace

Size output_size(const Operation& operation, Size input) { return output_info(operation, {.size = input}).size; }

ImageInfo at_depth(ImageInfo info, Depth depth) {
  info.format.depth = depth;
  if (depth != Depth::f32) {
    info.transfer = Transfer::encoded;
    info.peak = info.finite_peak = 1;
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
