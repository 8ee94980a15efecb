// Picks the routines for each blur and convolution: the first that applies, from the quickest down.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "compute/routines/shapes.hpp"
#include "compute/weights/pyramid.hpp"
#include "compute/weights/sliding_cosine.hpp"

namespace clview {
namespace {

constexpr double pyramid_share = 0.97;  // of the tolerance; rounding in its passes takes the rest

bool is_dim(const Placement& at) { return at.input.peak <= static_cast<float>(kernel::BRIGHTEST_DIM); }

bool tolerates_shortcuts(const Placement& at) {
  return at.method() != Method::direct && at.tolerance >= tuning::least_tolerance_for_shortcuts;
}

bool allows_shortcuts(const Placement& at) { return tolerates_shortcuts(at) && is_dim(at); }

bool needs_layers(const Placement& at) { return tolerates_shortcuts(at) && !is_dim(at); }

void add_dense(const Placement& at, const Weights& weights) {
  const bool grey = at.source_storage().format.channels == 1;
  if (at.method() == Method::tiled && !grey && tiled::add_matrix(at, weights)) return;
  if (add_flat(at, weights)) return;
  if (at.method() == Method::strips) {
    if (allows_shortcuts(at) && strips::add_fft(at, weights)) return;
    return strips::add_convolve(at, weights);
  }
  if (at.method() == Method::tiled) {
    const bool long_row = weights.height == 1 && weights.width > tuning::longest_unfactored_row;
    if (long_row && tiled::add_separable(at, {weights.values, {1}})) return;
    if (tiled::add_matrix(at, weights) || (allows_shortcuts(at) && tiled::add_fft(at, weights))) return;
    if (tiled::add_dense_patch(at, weights) || tiled::add_dense(at, weights)) return;
  }
  direct::add_taps(at, weights);
}

// Every weight is used as it is.
void add_exact_separable(const Placement& at, const Factors& factors) {
  const bool in_strips = at.method() == Method::strips;
  if ((in_strips && strips::add_fixed_blur(at, factors)) || add_flat(at, factors)) return;
  if (factors.size().pixels() <= (in_strips ? 9 : 1)) return add_dense(at, multiply(factors));
  if (in_strips && strips::add_flat_blur(at, factors)) return;
  if (in_strips) return strips::add_convolve(at, factors);
  if (at.method() == Method::tiled && (tiled::add_matrix(at, factors) || tiled::add_separable(at, factors))) return;
  const auto [rows, columns] = at.split_by_axis(is_mean(factors.row) ? at.depth_for_sums(Depth::u16) : Depth::f32);
  add_dense(rows, as_row(factors.row));
  add_dense(columns, as_column(factors.column));
}

void add_pyramid(const Placement& at, int radius, const Pyramid& pyramid) {
  const int scale = pyramid.scale;
  const int margin = static_cast<int>(pyramid.taps.size()) - 1;
  const Size small{divide_up(at.target_size().width, scale) + 2, divide_up(at.target_size().height, scale) + 2};
  const Depth depth = holds(Depth::u16, at.tolerance / 100) ? at.depth_for_sums(Depth::u16) : Depth::f32;
  // The reduction makes a picture with all the margin that the rest will use.
  auto [reduce, rest] = at.split({small.width + margin, small.height + margin}, depth);
  reduce.left += radius - pyramid.reach;
  reduce.top += radius - pyramid.reach;
  rest.tolerance *= 1 - pyramid_share;
  const auto [blur, enlarge] = rest.split(small, depth);
  const bool in_strips = at.method() == Method::strips;
  (in_strips ? strips::add_reduce : tiled::add_reduce)(reduce, scale);
  add_exact_separable(blur, {pyramid.taps, pyramid.taps});
  (in_strips ? strips::add_enlarge : tiled::add_enlarge)(enlarge, scale);
}

void add_sliding_cosine(const Placement& at, int length, kernel::Sliding own) {
  auto [rows, columns] = at.split_by_axis(at.depth_for_sums(Depth::u16));
  // The cosines may overshoot by a hair.
  rows.epilogue.clamps = rows.target_storage().format.depth != Depth::f32;
  columns.epilogue.clamps = at.output.depth() != Depth::f32;
  const auto add = [&](const Placement& part, Size line) {
    own.footprint = part.footprint(line);
    own.along_rows = line.width > 1;
    (at.method() == Method::strips ? strips::add_sliding_cosine : tiled::add_sliding_cosine)(part, own);
  };
  add(rows, {length, 1});
  add(columns, {1, length});
}

// A wide blur at a cost that hardly grows with it, if the weights allow that within the tolerance.
bool add_wide_blur(const Placement& at, const Factors& factors) {
  const bool in_strips = at.method() == Method::strips;
  if (is_box(factors) && (in_strips ? strips::add_box : tiled::add_running_sum)(at, factors.size())) return true;
  const int length = factors.size().width;
  if (!is_even_blur(factors) || length < tuning::shortest_pyramid || !(in_strips || tiles_fit(at.device().limits)))
    return false;
  // Floats may be negative, which doubles their range.
  const double allowed = pyramid_share * at.tolerance / (at.input.depth() == Depth::f32 ? 2 : 1);
  if (const auto pyramid = fit_pyramid(factors.row, allowed)) {
    add_pyramid(at, length / 2, *pyramid);
    return true;
  }
  if (length < tuning::shortest_sliding_cosine || !(in_strips || at.occupancy() == Occupancy::full)) return false;
  // Rounding in its long sums takes the other half.
  const auto cosines = fit_cosines(factors.row, allowed / 2);
  if (cosines) add_sliding_cosine(at, length, *cosines);
  return cosines.has_value();
}

void add_separable(const Placement& at, const Factors& factors) {
  const bool one_launch = at.method() == Method::tiled && at.occupancy() == Occupancy::thumbnail &&
                          std::max(factors.size().width, factors.size().height) <= tuning::longest_fused_on_thumbnails;
  if (one_launch && (add_flat(at, factors) || tiled::add_separable(at, factors))) return;
  const bool beats_a_pyramid = factors.size().width >= tuning::shortest_pyramid &&
                               (is_box(factors) || factors.size().width <= tuning::longest_matrix_gaussian);
  if (at.method() == Method::tiled && beats_a_pyramid && tiled::add_matrix(at, factors)) return;
  if (allows_shortcuts(at) && add_wide_blur(at, factors)) return;
  add_exact_separable(at, factors);
}

void add_factors(const Placement& at, const Factors& factors) {
  const Size size = factors.size();
  const int shortest = is_box(factors) ? tuning::shortest_layered_box : tuning::shortest_layered_blur;
  if (!needs_layers(at) || size.width < shortest || !(is_box(factors) || is_even_blur(factors)) ||
      factors.row.front() == 0)
    return add_separable(at, factors);
  const Factors box{std::vector(size.width, 1.0 / size.width), std::vector(size.height, 1.0 / size.height)};
  add_in_layers(at, static_cast<double>(size.pixels()), false,
                [&](const Placement& layer, bool marks) { add_separable(layer, marks ? box : factors); });
}

void add_grid(const Placement& at, const Weights& weights) {
  const int taps = count_taps(weights);
  if (!needs_layers(at) || taps < tuning::fewest_layered_taps) return add_dense(at, weights);
  add_in_layers(at, taps, std::ranges::min(weights.values) < 0, [&](const Placement& layer, bool marks) {
    add_dense(layer, marks ? mean_over_taps(weights) : weights);
  });
}

void place_footprint(Placement& at, Border border, int anchor_x, int anchor_y, bool filters_alpha) {
  at.place_footprint(border, anchor_x, anchor_y);
  at.epilogue = {.gain = 1,
                 .filters_alpha = filters_alpha && !at.output.opaque,
                 .reads_original = !filters_alpha && !at.input.opaque,
                 .original_x = at.left + anchor_x,
                 .original_y = at.top + anchor_y,
                 .clamps = at.output.depth() != Depth::f32};
  // Shortcuts leave noise where the sums should be zero.
  at.epilogue.bounds_colour =
      at.epilogue.filters_alpha != 0 && at.epilogue.clamps == 0 && std::isfinite(at.output.peak);
  const bool known = std::isfinite(at.output.trough);
  constexpr float any = 1e30F;
  at.epilogue.least_colour = known ? at.output.trough : -any;
  at.epilogue.greatest_colour = known ? at.output.peak : any;
  at.epilogue.real_negative_alpha = known ? -any : -1e-4F;
}

// That takes weights, or a bias in levels, that are fractions with a small, even denominator.
bool has_common_ties(const Convolution& convolution) {
  const auto is_whole = [](double value) { return std::abs(value - std::round(value)) < 1e-6; };
  for (int denominator = 1; denominator <= tuning::largest_tie_denominator; ++denominator) {
    const auto fits = [&](double weight) { return is_whole(weight * denominator); };
    if (fits(255 * convolution.bias) && std::ranges::all_of(convolution.grids.front().values, fits))
      return denominator % 2 == 0;
  }
  return false;
}

// The epilogue multiplies the sums' errors too.
void set_gain(Placement& at, double gain) {
  at.epilogue.gain = static_cast<float>(gain);
  at.tolerance /= std::max(std::abs(gain), 1.0);
}

}  // namespace

void add_passes(Placement at, const SeparableBlur& blur) {
  const int radius = static_cast<int>(blur.taps.size()) / 2;
  place_footprint(at, blur.border, radius, radius, !blur.unsharp_amount);
  if (blur.unsharp_amount) {
    set_gain(at, -*blur.unsharp_amount);
    at.epilogue.original_gain = 1 - at.epilogue.gain;
    at.epilogue.reads_original = 1;
  } else if (at.output.opaque) {
    at.epilogue.clamps = 0;  // a mean stays in range
  }
  add_factors(at, {blur.taps, blur.taps});
}

void add_passes(Placement at, const Convolution& convolution) {
  Weights weights = convolution.grids.front();
  place_footprint(at, convolution.border, weights.anchor_x, weights.anchor_y, convolution.filters_alpha);
  at.epilogue.ties_are_common = has_common_ties(convolution);
  if (convolution.model != ChannelModel::shared)
    return (at.method() == Method::strips ? strips::add_channel_mix : direct::add_channel_mix)(at, convolution);

  // Alpha takes the weights over their sum. So does colour, and the epilogue multiplies it back.
  const double gain =
      at.epilogue.filters_alpha != 0 ? std::accumulate(weights.values.begin(), weights.values.end(), 0.0) : 1;
  for (double& weight : weights.values) weight /= gain;
  set_gain(at, gain);
  at.epilogue.bias = static_cast<float>(convolution.bias);

  const bool worth_factoring =
      at.method() != Method::direct && count_taps(weights) > 2 * (weights.width + weights.height);
  if (const auto factors = worth_factoring ? factor(weights, at.tolerance / 8) : std::nullopt)
    return add_factors(at, *factors);
  add_grid(at, weights);
}

}  // namespace clview
