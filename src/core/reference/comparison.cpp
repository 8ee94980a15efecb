#include <algorithm>
#include <cmath>
#include <limits>

#include "core/reference/reference.hpp"
#include "system/error.hpp"
#include "system/process/parallel.hpp"

namespace clview {
namespace {

constexpr double level = 1.0 / 255;
constexpr double allowed_mean_error = 0.15 * level;
constexpr std::size_t fewest_pixels_for_a_mean = 4096;
constexpr double tap_budget = 1.5e9;  // a few seconds of one core

// Every stride-th row is checked, and in a dense footprint every stride-th column too. An odd stride meets every
// position in a tile.
struct Strides {
  int rows = 1;
  int columns = 1;
};

Strides strides_for(const Operation& operation, Size size) {
  const auto odd = [](double stride) { return static_cast<int>(std::ceil(stride)) | 1; };
  const double share = static_cast<double>(size.pixels()) / tap_budget;
  if (const auto* blur = std::get_if<SeparableBlur>(&operation)) {
    return {odd(2 * share * static_cast<double>(blur->taps.size())), 1};
  }
  if (const auto* convolution = std::get_if<Convolution>(&operation)) {
    const auto& weights = convolution->grids[0].values;
    const auto taps = std::count_if(weights.begin(), weights.end(), [](double weight) { return weight != 0; });
    const int stride = odd(std::sqrt(share * static_cast<double>(taps)));
    return {stride, stride};
  }
  if (const auto* rank = std::get_if<RankFilter>(&operation)) {
    constexpr double taps_for_a_ranked_pixel = 16;
    const int stride = odd(std::sqrt(share * taps_for_a_ranked_pixel) * rank->side());
    return {stride, stride};
  }
  return {};
}

std::vector<int> positions(int count, int stride, int phase) {
  constexpr int edge = 2;
  std::vector<int> chosen;
  for (int i = 0; i < count; ++i) {
    if (i < edge || i >= count - edge || (i + phase) % stride == 0) chosen.push_back(i);
  }
  return chosen;
}

struct Worst {
  double error = 0;
  int x = 0;
  int y = 0;
  int channel = 0;
};

struct Tally {
  std::array<Worst, 2> worst;  // where alpha is full, and where it is not
  double error_sum = 0;
  double peak = 1;
  std::size_t pixels = 0;

  void note(std::size_t kind, const Worst& found) {
    if (found.error > worst[kind].error) worst[kind] = found;
  }
};

// Premultiplying hides any colour under an alpha of nearly zero. It shows once another program drops the alpha.
bool hides_wild_colour(const Rgba& got, const Rgba& exact, double peak) {
  const auto beyond = [](double limit) { return [=](double sample) { return std::abs(sample) > limit; }; };
  return std::ranges::none_of(premultiplied(exact), beyond(1e-6)) && std::ranges::none_of(exact, beyond(peak)) &&
         std::ranges::any_of(got, beyond(2 * peak));
}

Tally check_row(const Reference& reference, const Image& result, bool untouched, int y, std::span<const int> columns) {
  const std::vector<Rgba> values = reference.row(y, columns);
  Tally tally;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const int x = columns[i];
    if (reference.is_tie(x, y)) continue;
    const bool wild = hides_wild_colour(result.pixel(x, y), values[i], reference.output().peak);
    const auto weighed = [&](const Rgba& value) { return untouched || wild ? value : premultiplied(value); };
    const Rgba exact = weighed(values[i]);
    const Rgba wanted = weighed(rounded(values[i], result.depth()));
    const Rgba got = weighed(result.pixel(x, y));
    ++tally.pixels;
    for (int c = 0; c < 4; ++c) {
      if (!std::isfinite(wanted[c])) continue;
      const double error = std::isfinite(got[c]) ? got[c] - wanted[c] : std::numeric_limits<double>::infinity();
      tally.note(wanted[3] == 1 ? 0 : 1, {std::abs(error), x, y, c});
      tally.peak = std::max(tally.peak, std::abs(wanted[c]));
      // Halfway between two levels either is right, and a flat area there must not count as a bias.
      if (std::abs(got[c] - exact[c]) > std::abs(wanted[c] - exact[c]) + 0.02 * level) tally.error_sum += error;
    }
  }
  return tally;
}

double allowed_error(const Operation& operation, Depth depth, bool translucent, bool stored_values) {
  const auto* levels = std::get_if<Levels>(&operation);
  const bool selects = std::holds_alternative<RankFilter>(operation) || (levels != nullptr && levels->thresholds);
  if (selects && stored_values) return 0;
  const auto* rotation = std::get_if<Rotation>(&operation);
  if (depth != Depth::u8) return rotation != nullptr ? 1e-3 : 1e-4;
  const bool sampled = rotation != nullptr && rotation->interpolation == Interpolation::linear;
  return sampled || translucent ? 2 * level : level;
}

}  // namespace

Comparison compare(const Image& input, const Filter& filter, const ChainSettings& settings, const Image& result,
                   const std::stop_token& stop) {
  const Operation operation = resolve(filter);
  const Reference reference(operation, input, settings);
  const ImageInfo& wanted = reference.output();
  if (result.size() != wanted.size || result.depth() != wanted.depth()) {
    throw Error("the result is {}x{} at depth {}, but should be {}x{} at depth {}", result.width(), result.height(),
                name(result.depth()), wanted.size.width, wanted.size.height, name(wanted.depth()));
  }
  const bool untouched = reference.exact() && input.depth() == wanted.depth();
  const Strides strides = strides_for(operation, wanted.size);
  const std::vector<int> rows = positions(result.height(), strides.rows, 0);
  std::vector<Tally> tallies(rows.size());
  parallel_for_rows(static_cast<int>(rows.size()), reference_chunk_rows, [&](int i) {
    if (stop.stop_requested()) throw Error("the check was stopped");
    tallies[i] = check_row(reference, result, untouched, rows[i], positions(result.width(), strides.columns, i));
  });

  Tally total;
  if (wanted.depth() == Depth::f32 && std::isfinite(input.info.peak)) total.peak = std::max(1.0F, input.info.peak);
  for (const Tally& tally : tallies) {
    for (std::size_t kind = 0; kind < 2; ++kind) total.note(kind, tally.worst[kind]);
    total.error_sum += tally.error_sum;
    total.peak = std::max(total.peak, tally.peak);
    total.pixels += tally.pixels;
  }

  const bool stored_values = wanted.opaque && !settings.linear && input.depth() == wanted.depth();
  const auto allowed = [&](std::size_t kind) {
    return allowed_error(operation, wanted.depth(), kind == 1, stored_values);
  };
  const std::size_t kind = total.worst[1].error * allowed(0) > total.worst[0].error * allowed(1) ? 1 : 0;
  const Worst& worst = total.worst[kind];
  Comparison comparison{
      .largest_error = worst.error / total.peak,
      .allowed_error = untouched ? 0 : allowed(kind),
      .x = worst.x,
      .y = worst.y,
      .channel = worst.channel,
      .mean_error = total.error_sum / total.peak / std::max(4 * static_cast<double>(total.pixels), 1.0),
      .pixels_checked = total.pixels,
      .depth = wanted.depth()};
  const bool biased = wanted.depth() == Depth::u8 && total.pixels >= fewest_pixels_for_a_mean &&
                      std::abs(comparison.mean_error) >= allowed_mean_error;
  comparison.passed = comparison.largest_error <= comparison.allowed_error * (1 + 1e-9) && !biased;
  return comparison;
}

std::string to_text(const Comparison& comparison) {
  const std::string place =
      comparison.largest_error == 0
          ? ""
          : fmt::format(" in {} at ({}, {})", "RGBA"[comparison.channel], comparison.x, comparison.y);
  if (comparison.depth != Depth::u8) {
    return fmt::format("largest error {:.2g} of {:g} allowed{}", comparison.largest_error, comparison.allowed_error,
                       place);
  }
  return fmt::format("largest error {:.3g} of {:g} levels allowed{}, mean {:+.3f}", comparison.largest_error / level,
                     comparison.allowed_error / level, place, comparison.mean_error / level);
}

}  // namespace clview
