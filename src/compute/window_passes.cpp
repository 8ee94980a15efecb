// Picks the algorithm for each blur and convolution. The thresholds are where the measured times cross.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "compute/channel_mix.hpp"
#include "compute/launch.hpp"
#include "compute/plan/lowering.hpp"
#include "compute/weights/factors.hpp"
#include "compute/weights/pyramid.hpp"
#include "compute/weights/sliding_cosine.hpp"

namespace clview {
namespace {

// Running sums, spectra and pyramids spread a rounding error in proportion to the brightest pixel, which would show
// in the shadows beside a sun.
constexpr float brightest_for_shortcuts = 64;

constexpr int shortest_running_sum = 35;
constexpr int shortest_running_sum_on_strips = 11;
constexpr int shortest_pyramid = 17;
constexpr int shortest_waves = 49;
constexpr int longest_on_thumbnails = 80;
constexpr int largest_patch_window = 15;
constexpr int largest_patch_window_on_thumbnails = 36;  // that fits the least local memory
constexpr int cells_for_a_prefix_tap = 16;

constexpr double pyramid_share = 0.97;  // of the tolerance; rounding in its passes takes the rest
constexpr double half_precision = 0x1p-11;
constexpr double float_precision = 0x1p-23;

// A window's place in a plan, which may be only part of its filter's work.
struct Placement {
  int source = 0;
  int target = 0;
  int left = 0;
  int top = 0;
  int border = kernel::BORDER_CLAMP;
  kernel::Finish finish{};
};

class WindowPlanner {
 public:
  // error_gain is what the finish multiplies the sums by.
  WindowPlanner(const Stage& stage, double error_gain)
      : stage_(stage),
        plan_(stage.plan),
        tolerance_(stage.tolerance / std::max(std::abs(error_gain), 1.0)),
        shortcuts_(plan_.method != Method::direct && stage.input.peak <= brightest_for_shortcuts),
        // Blocked kernels pad their weights with zeros, and zero times infinity is not zero.
        tiled_(plan_.method == Method::tiled && std::isfinite(stage.input.peak)),
        strips_(plan_.method == Method::strips && std::isfinite(stage.input.peak)) {}

  Pass& add(Routine routine, const Placement& at, int width, int height) {
    Pass& pass = plan_.add_pass(routine, at.source, at.target);
    kernel::Arguments& arguments = pass.arguments;
    if (at.finish.reads_original != 0) pass.original = stage_.source;
    arguments.original = describe(plan_.surfaces[pass.original]);
    arguments.finish = at.finish;
    arguments.border = at.border;
    arguments.left = at.left;
    arguments.top = at.top;
    arguments.window_width = width;
    arguments.window_height = height;
    return pass;
  }

  void add_any(const Placement& at, const Weights& weights) {
    const bool worth_factoring =
        plan_.method != Method::direct && count_taps(weights) > 2 * (weights.width + weights.height);
    if (const auto factors = worth_factoring ? factor(weights, tolerance_ / 8) : std::nullopt) {
      return add_separable(at, *factors);
    }
    add_dense(at, weights);
  }

  void add_separable(const Placement& at, const Factors& factors) {
    const auto [width, height] = factors.size();
    if (fill(at) == Fill::thumbnail && std::max(width, height) <= longest_on_thumbnails && fuses(at, factors))
      return add_exact_separable(at, factors);
    const int shortest_box = strips_ ? shortest_running_sum_on_strips : shortest_running_sum;
    if (shortcuts_ && is_box(factors) && std::max(width, height) >= shortest_box) return add_box(at, width, height);
    if (shortcuts_ && is_even_blur(factors) && width >= shortest_pyramid &&
        (strips_ || tiles_fit(stage_.device.limits))) {
      // Floats may be negative, which doubles their range.
      const double allowed = pyramid_share * tolerance_ / (stage_.input.depth() == Depth::f32 ? 2 : 1);
      if (const auto pyramid = fit_pyramid(factors.row, allowed)) return add_pyramid(at, width / 2, *pyramid);
      if (width >= shortest_waves && (strips_ || fill(at) == Fill::full)) {
        // Rounding in its long sums takes the other half.
        if (const auto waves = fit_waves(factors.row, allowed / 2)) return add_waves(at, width, *waves);
      }
    }
    add_exact_separable(at, factors);
  }

 private:
  [[nodiscard]] Fill fill(const Placement& at) const {
    return fill_of(plan_.surfaces[at.target].size, stage_.device.limits);
  }

  [[nodiscard]] bool suits_halves(const Factors& factors) const {
    return stage_.input.depth() == Depth::u8 &&
           half_precision * magnitude(factors.row) * magnitude(factors.column) <= tolerance_ / 4;
  }

  [[nodiscard]] bool fuses(const Placement& at, const Factors& factors) const {
    return tiled_ && separable_fits(stage_.device.limits, fill(at), factors.size().height, suits_halves(factors));
  }

  [[nodiscard]] bool suits_fixed_point(const Placement& at, const Factors& factors) const {
    const auto suits = [&](int surface) {
      return plan_.surfaces[surface].depth == Depth::u8 &&
             plan_.surfaces[surface].size.width >= kernel::NARROWEST_FIXED_BLUR;
    };
    const kernel::Finish& finish = at.finish;
    return strips_ && std::max(factors.size().width, factors.size().height) <= kernel::LONGEST_FIXED_BLUR &&
           suits(at.source) && suits(at.target) && stage_.output.opaque && finish.reads_original == 0 &&
           finish.bias == 0 && is_mean(factors.row) && is_mean(factors.column) && holds(Depth::u8, tolerance_);
  }
  // Each term can lose half of the last bit of the sum.
  [[nodiscard]] bool too_long_a_sum(const Weights& weights) const {
    return count_taps(weights) * float_precision / 4 > tolerance_ / 2;
  }

  void add_dense(const Placement& at, const Weights& weights) {
    const int width = weights.width;
    const int height = weights.height;
    if (strips_) return add_dense_on_strips(at, weights);
    if (tiled_ && height == 1 && width > 8 && tiles_fit(stage_.device.limits))
      return add_fused(at, {weights.values, {1}});
    if (tiled_ && shortcuts_ && add_through_prefix_sums(at, weights)) return;
    // A tap read alone costs about as much as six that share their reads.
    if (tiled_ && 6 * count_taps(weights) > width * height) {
      const int largest = fill(at) == Fill::thumbnail ? largest_patch_window_on_thumbnails : largest_patch_window;
      const bool patch = std::max(width, height) <= largest && !too_long_a_sum(weights) &&
                         plan_.surfaces[at.source].depth == Depth::u8 && tiles_fit(stage_.device.limits);
      Pass& pass = add(patch ? Routine::dense_patch : Routine::dense, at, width, height);
      pass.arguments.sums_in_parts = width > 1 && too_long_a_sum(weights);
      return append_columns(pass.constants, weights);
    }
    add_taps(at, weights);
  }

  void add_taps(const Placement& at, const Weights& weights) {
    Pass& pass = add(Routine::taps, at, weights.width, weights.height);
    pass.arguments.taps = append_taps(pass.constants, weights);
  }

  // Returns false unless that is quicker, precise enough, and fits the device.
  bool add_through_prefix_sums(const Placement& at, const Weights& weights) {
    const Weights steps = for_prefix_sums(weights);
    const Size target = plan_.surfaces[at.target].size;
    const Storage sums{{target.width + weights.width, target.height + weights.height - 1}, Depth::f32};
    const double error = float_precision * sums.size.width * stage_.input.peak * magnitude(steps.values);
    if (cells_for_a_prefix_tap * count_taps(steps) >= count_taps(weights) || error > tolerance_ / 2 ||
        !obstacle(sums, stage_.device.limits).empty()) {
      return false;
    }
    const int between = plan_.add_surface(sums.size, sums.depth);
    add(Routine::prefix_sum, {at.source, between, at.left - 1, at.top, at.border, unfinished(at)}, 1, 1);
    add_taps({.source = between, .target = at.target, .finish = at.finish}, steps);
    return true;
  }

  void add_dense_on_strips(const Placement& at, const Weights& weights) {
    const Size target = plan_.surfaces[at.target].size;
    const int size = shortcuts_ ? transform_size(weights.width, weights.height, count_taps(weights), target) : 0;
    if (size == 0 && too_long_a_sum(weights)) return add_taps(at, weights);
    Pass& pass = add(size > 0 ? Routine::fft : Routine::window, at, weights.width, weights.height);
    pass.arguments.transform_size = size;
    append_turns(pass.constants, size);
    pass.arguments.taps = size > 0 ? append_taps(pass.constants, weights) : append_tap_pairs(pass.constants, weights);
  }

  void add_exact_separable(const Placement& at, const Factors& factors) {
    const auto [width, height] = factors.size();
    if (suits_fixed_point(at, factors)) {
      Pass& pass = add(Routine::fixed_blur, at, width, height);
      append_fixed(pass.constants, factors.row);
      return append_fixed(pass.constants, factors.column);
    }
    if (width * height <= (strips_ ? 9 : 1)) return add_dense(at, multiply(factors));
    if (strips_) {
      Pass& pass = add(Routine::window, at, width, height);
      pass.arguments.row_taps = append_taps(pass.constants, as_row(factors.row));
      pass.arguments.taps = append_tap_pairs(pass.constants, as_column(factors.column));
    } else if (fuses(at, factors)) {
      add_fused(at, factors);
    } else {
      const bool in_range = is_mean(factors.row);
      const auto [rows, columns] = split_by_axis(at, in_range ? between_depth(Depth::u16) : Depth::f32);
      add_dense(rows, as_row(factors.row));
      add_dense(columns, as_column(factors.column));
    }
  }

  void add_fused(const Placement& at, const Factors& factors) {
    Pass& pass = add(Routine::separable, at, factors.size().width, factors.size().height);
    pass.arguments.half_tile = suits_halves(factors);
    append_columns(pass.constants, as_column(factors.row));
    append_columns(pass.constants, as_column(factors.column));
  }

  void add_along(Routine routine, const Placement& at, Size window, std::vector<float> constants) {
    Pass& pass = add(routine, at, window.width, window.height);
    pass.arguments.along_rows = window.width > 1;
    pass.constants = std::move(constants);
  }

  void add_box(const Placement& at, int width, int height) {
    if (strips_) {
      add(Routine::box, at, width, height);
      return;
    }
    const auto [rows, columns] = split_by_axis(at, between_depth(stage_.output.opaque ? Depth::u8 : Depth::u16));
    add_along(Routine::running_sum, rows, {width, 1}, {1.0F / static_cast<float>(width)});
    add_along(Routine::running_sum, columns, {1, height}, {1.0F / static_cast<float>(height)});
  }

  void add_waves(const Placement& at, int length, const kernel::Waves& waves) {
    auto [rows, columns] = split_by_axis(at, between_depth(Depth::u16));
    // The cosines may overshoot by a hair.
    rows.finish.clamps = plan_.surfaces[rows.target].depth != Depth::f32;
    columns.finish.clamps = stage_.output.depth() != Depth::f32;
    const auto words = std::bit_cast<std::array<float, sizeof waves / sizeof(float)>>(waves);
    const Routine routine = strips_ ? Routine::waves : Routine::running_waves;
    add_along(routine, rows, {length, 1}, {words.begin(), words.end()});
    add_along(routine, columns, {1, length}, {words.begin(), words.end()});
  }

  void add_pyramid(const Placement& at, int radius, const Pyramid& pyramid) {
    const int scale = pyramid.scale;
    const int margin = static_cast<int>(pyramid.taps.size()) - 1;
    const Size full = plan_.surfaces[at.target].size;
    const Size small{divide_up(full.width, scale) + 2, divide_up(full.height, scale) + 2};
    const Depth depth = holds(Depth::u16, tolerance_ / 100) ? between_depth(Depth::u16) : Depth::f32;
    // Only the reduction meets the border: it makes a picture with all the margin that the rest will use.
    const int reduced = plan_.add_surface({small.width + margin, small.height + margin}, depth);
    const int blurred = plan_.add_surface(small, depth);
    const int shift = radius - pyramid.reach;
    add(strips_ ? Routine::reduce_rows : Routine::reduce,
        {at.source, reduced, at.left + shift, at.top + shift, at.border, unfinished(at)}, 1, 1)
        .arguments.scale = scale;
    tolerance_ *= 1 - pyramid_share;
    add_exact_separable({.source = reduced, .target = blurred, .finish = unfinished(at)}, {pyramid.taps, pyramid.taps});
    add(Routine::enlarge, {.source = blurred, .target = at.target, .finish = at.finish}, 1, 1).arguments.scale = scale;
  }

  static kernel::Finish unfinished(const Placement& at) {
    return {.gain = 1, .filters_alpha = at.finish.filters_alpha};
  }

  // Storage for sums that are not yet finished, and lie in the picture's own range.
  [[nodiscard]] Depth between_depth(Depth narrowest) const {
    if (stage_.input.depth() == Depth::f32) return Depth::f32;
    return holds(narrowest, tolerance_) ? narrowest : holds(Depth::u16, tolerance_) ? Depth::u16 : Depth::f32;
  }

  std::pair<Placement, Placement> split_by_axis(const Placement& at, Depth depth) {
    const int between =
        plan_.add_surface({plan_.surfaces[at.target].size.width, plan_.surfaces[at.source].size.height}, depth);
    return {{at.source, between, at.left, 0, at.border, unfinished(at)},
            {between, at.target, 0, at.top, at.border, at.finish}};
  }

  const Stage& stage_;
  Plan& plan_;
  double tolerance_;
  bool shortcuts_;
  bool tiled_;
  bool strips_;
};

Placement place(const Stage& stage, Border border, int anchor_x, int anchor_y, bool filters_alpha) {
  const int left = border == Border::crop ? 0 : -anchor_x;
  const int top = border == Border::crop ? 0 : -anchor_y;
  return {stage.source,
          stage.target,
          left,
          top,
          border_code(border),
          {.gain = 1,
           .filters_alpha = filters_alpha && !stage.output.opaque,
           .reads_original = !filters_alpha && !stage.input.opaque,
           .original_x = left + anchor_x,
           .original_y = top + anchor_y,
           .clamps = stage.output.depth() != Depth::f32,
           .unpremultiplies = stage.unpremultiplies}};
}

}  // namespace

void add_passes(const Stage& stage, const SeparableBlur& blur) {
  const int radius = static_cast<int>(blur.taps.size()) / 2;
  Placement at = place(stage, blur.border, radius, radius, !blur.unsharp_amount);
  if (blur.unsharp_amount) {
    at.finish.gain = static_cast<float>(-*blur.unsharp_amount);
    at.finish.original_gain = 1 - at.finish.gain;
    at.finish.reads_original = 1;
  } else if (stage.output.opaque) {
    at.finish.clamps = 0;  // a mean stays in range
  }
  WindowPlanner(stage, at.finish.gain).add_separable(at, {blur.taps, blur.taps});
}

void add_passes(const Stage& stage, const Convolution& convolution) {
  Weights weights = convolution.grids.front();
  Placement at = place(stage, convolution.border, weights.anchor_x, weights.anchor_y, convolution.filters_alpha);
  if (convolution.model != ChannelModel::shared) {
    WindowPlanner(stage, 1).add(Routine::channel_mix, at, weights.width, weights.height).constants =
        channel_mix_constants(convolution);
    return;
  }
  // Alpha takes the weights over their sum. So does colour, and the finish multiplies it back.
  const double gain =
      at.finish.filters_alpha != 0 ? std::accumulate(weights.values.begin(), weights.values.end(), 0.0) : 1;
  for (double& weight : weights.values) weight /= gain;
  at.finish.gain = static_cast<float>(gain);
  at.finish.bias = static_cast<float>(convolution.bias);
  WindowPlanner(stage, gain).add_any(at, weights);
}

}  // namespace clview
