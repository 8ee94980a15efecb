#include "core/filters/resolve.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/filters/filter_table.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

// Past this, single precision on the device has no digits left.
constexpr double max_gain = 1e9;

template <class T>
T value_of(const Filter& filter, std::string_view key) {
  return std::get<T>(effective_value(filter, key).value());
}

template <class Enum>
Enum choice_of(const Filter& filter, std::string_view key, const auto& names) {
  return static_cast<Enum>(std::find(names.begin(), names.end(), value_of<std::string>(filter, key)) - names.begin());
}

Border border_of(const Filter& filter) { return choice_of<Border>(filter, "border", border_names); }

Interpolation interpolation_of(const Filter& filter) {
  return choice_of<Interpolation>(filter, "interp", interpolation_names);
}

int radius_of(const Filter& filter) { return static_cast<int>(value_of<double>(filter, "radius")); }

std::optional<int> given_count(const Filter& filter, std::string_view key) {
  return filter.values.contains(key) ? std::optional(static_cast<int>(value_of<double>(filter, key))) : std::nullopt;
}

std::optional<Level> level_of(const Filter& filter, std::string_view key) {
  const std::optional<Value> value = effective_value(filter, key);
  return value ? parse_level(*value) : std::nullopt;
}

RankFilter morphology(const Filter& filter, RankFilter::Rank rank) {
  return {rank, radius_of(filter), value_of<std::string>(filter, "shape") == "disc", border_of(filter)};
}

double sum(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

void divide(std::vector<double>& values, double divisor) {
  for (double& value : values) value /= divisor;
}

std::vector<double> gaussian_taps(const Filter& filter, int radius) {
  const auto sigma = value_of<double>(filter, "sigma");
  if (radius > max_blur_radius) {
    throw UsageError("{}: sigma {} needs a radius of {}, past the limit of {}", filter.name, sigma, radius,
                     max_blur_radius);
  }
  std::vector<double> taps(2 * radius + 1);
  taps[radius] = 1;
  for (int x = 1; x <= radius && sigma > 0; ++x) {
    taps[radius - x] = taps[radius + x] = std::exp(-0.5 * (x / sigma) * (x / sigma));
  }
  divide(taps, sum(taps));
  return taps;
}

// The mean over a footprint, in which coverage(x, y) is how much the pixel at that offset counts.
template <class Coverage>
Convolution mean_over(const Filter& filter, int radius_x, int radius_y, Coverage coverage) {
  Weights grid = Weights::centred(2 * radius_x + 1, 2 * radius_y + 1);
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) grid.at(x, y) = coverage(x - radius_x, y - radius_y);
  }
  divide(grid.values, sum(grid.values));
  return {.grids = {std::move(grid)}, .filters_alpha = true, .border = border_of(filter)};
}

}  // namespace

Operation resolve_rotate(const Filter& filter) {
  const auto canvas = choice_of<Rotation::Canvas>(filter, "canvas", Rotation::canvas_names);
  return Rotation{value_of<double>(filter, "angle"), interpolation_of(filter), canvas,
                  canvas == Rotation::Canvas::crop ? Border::clamp : border_of(filter)};
}

Operation resolve_gaussian(const Filter& filter) {
  return SeparableBlur{gaussian_taps(filter, radius_of(filter)), border_of(filter), {}};
}

Operation resolve_unsharp(const Filter& filter) {
  const auto radius = static_cast<int>(std::ceil(3 * value_of<double>(filter, "sigma")));
  return SeparableBlur{gaussian_taps(filter, radius), border_of(filter), value_of<double>(filter, "amount")};
}

Operation resolve_box(const Filter& filter) {
  const int side = 2 * radius_of(filter) + 1;
  return SeparableBlur{std::vector(side, 1.0 / side), border_of(filter), {}};
}

Operation resolve_diamond(const Filter& filter) {
  const int r = radius_of(filter);
  return mean_over(filter, r, r, [r](int x, int y) { return std::abs(x) + std::abs(y) <= r ? 1 : 0; });
}

Operation resolve_disc(const Filter& filter) {
  const int r = radius_of(filter);
  return mean_over(filter, r, r, [r](int x, int y) { return x * x + y * y <= r * r ? 1 : 0; });
}

// A pixel counts for 1 less its distance from the line, whose end pixels have their centres length - 1 apart.
Operation resolve_motion(const Filter& filter) {
  const double half = (value_of<double>(filter, "length") - 1) / 2;
  const CosSin turn = cos_sin(value_of<double>(filter, "angle"));
  const auto reach = [&](double share) { return static_cast<int>(std::ceil(half * std::abs(share) - 1e-9)); };
  return mean_over(filter, reach(turn.cos), reach(turn.sin), [&](int x, int y) {
    const double along = std::clamp(x * turn.cos - y * turn.sin, -half, half);
    return std::max(0.0, 1 - std::hypot(x - along * turn.cos, y + along * turn.sin));
  });
}

Operation resolve_convolve(const Filter& filter) {
  ConvolutionWeights weights = convolution_weights(filter);
  Convolution result{.grids = std::move(weights.grids),
                     .model = weights.model,
                     .bias = value_of<double>(filter, "bias") / 255,
                     .border = border_of(filter)};
  auto& grids = result.grids;
  if (result.model == ChannelModel::rgb && grids[0] == grids[1] && grids[0] == grids[2]) {
    grids.resize(1);
    result.model = ChannelModel::shared;
  }
  const auto div = value_of<double>(filter, "div");
  bool negative = false;
  for (Weights& grid : grids) {
    negative = negative || *std::min_element(grid.values.begin(), grid.values.end()) < 0;
    divide(grid.values, div);
  }
  result.filters_alpha = !negative && sum(grids[0].values) != 0;
  if (!std::isfinite(div) || gain(result) > max_gain || std::abs(result.bias) > max_gain) {
    throw UsageError("convolve: the weights over div, or the bias, are past the limit of {:g}", max_gain);
  }
  return result;
}

Operation resolve_gray(const Filter& /*filter*/) { return Grayscale{}; }

Operation resolve_crop(const Filter& filter) {
  Crop crop{.x = given_count(filter, "x"), .y = given_count(filter, "y")};
  try {
    if (filter.values.contains("size")) crop.size = parse_size(value_of<std::string>(filter, "size"));
  } catch (const Error& error) {
    throw UsageError("crop: {}", error.what());
  }
  return crop;
}

Operation resolve_flip(const Filter& filter) { return Flip{value_of<std::string>(filter, "direction") == "vertical"}; }

Operation resolve_resize(const Filter& filter) {
  const Resize resize{value_of<double>(filter, "scale"), given_count(filter, "width"), given_count(filter, "height"),
                      interpolation_of(filter)};
  if (filter.values.contains("scale") && (resize.width || resize.height))
    throw UsageError("resize takes a scale or a size, not both");
  return resize;
}

Operation resolve_median(const Filter& filter) {
  return RankFilter{.radius = radius_of(filter), .border = border_of(filter)};
}

Operation resolve_erode(const Filter& filter) { return morphology(filter, RankFilter::Rank::least); }

Operation resolve_dilate(const Filter& filter) { return morphology(filter, RankFilter::Rank::greatest); }

Operation resolve_levels(const Filter& filter) {
  const Levels levels{level_of(filter, "black"), level_of(filter, "white"), value_of<double>(filter, "gamma")};
  if (levels.black && levels.black == levels.white)
    throw UsageError("levels: black and white cannot be the same; threshold cuts at one level");
  return levels;
}

Operation resolve_threshold(const Filter& filter) {
  const std::optional<Level> level = level_of(filter, "level");
  return Levels{.black = level, .white = level, .thresholds = true};
}

}  // namespace clview
