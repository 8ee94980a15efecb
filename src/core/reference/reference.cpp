#include "core/reference/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/image/color.hpp"
#include "system/error.hpp"
#include "system/process/parallel.hpp"

namespace clview {
namespace {

void add_scaled(Rgba& sum, const Rgba& value, double weight) {
  for (int c = 0; c < 4; ++c) sum[c] += weight * value[c];
}

double luma(const Rgba& p) { return luma_weights[0] * p[0] + luma_weights[1] * p[1] + luma_weights[2] * p[2]; }

Rgba to_ycbcr(const Rgba& p) {
  const double y = luma(p);
  return {y, (p[2] - y) / blue_span + chroma_centre * p[3], (p[0] - y) / red_span + chroma_centre * p[3], p[3]};
}

Rgba from_ycbcr(const Rgba& p) {
  const double blue = p[0] + blue_span * (p[1] - chroma_centre * p[3]);
  const double red = p[0] + red_span * (p[2] - chroma_centre * p[3]);
  return {red, (p[0] - luma_weights[0] * red - luma_weights[2] * blue) / luma_weights[1], blue, p[3]};
}

// The position that stands in for i among count, or -1 where the border is a colour.
int fold(int i, int count, Border border) {
  if (i >= 0 && i < count) return i;
  if (border == Border::clamp) return std::clamp(i, 0, count - 1);
  if (border == Border::wrap) return (i % count + count) % count;
  if (border == Border::reflect101) {
    const int period = std::max(2 * count - 2, 1);
    return std::min(std::abs(i) % period, period - std::abs(i) % period);
  }
  if (border != Border::mirror) return -1;
  const int phase = (i % (2 * count) + 2 * count) % (2 * count);
  return std::min(phase, 2 * count - 1 - phase);
}

Rgba border_color(Border border) { return {0, 0, 0, border == Border::black ? 1.0 : 0.0}; }

double interpolation_weight(Interpolation interpolation, double distance) {
  const double t = std::abs(distance);
  if (interpolation == Interpolation::linear) return std::max(0.0, 1 - t);
  return t < 1 ? (1.5 * t - 2.5) * t * t + 1 : ((-0.5 * t + 2.5) * t - 4) * t + 2;
}

std::vector<Rgba> at_each(std::span<const int> columns, const auto& pixel_at) {
  std::vector<Rgba> pixels(columns.size());
  std::transform(columns.begin(), columns.end(), pixels.begin(), pixel_at);
  return pixels;
}

struct Share {
  int position = 0;
  double weight = 0;
};

// The source pixels that make one of `to` pixels out of `from`.
std::vector<Share> shares_of(int target, int from, int to, Interpolation interpolation) {
  if (interpolation == Interpolation::nearest) return {{static_cast<int>((2LL * target + 1) * from / (2LL * to)), 1}};
  const double centre = (target + 0.5) * from / to - 0.5;
  const double widening = std::max(1.0 * from / to, 1.0);
  const double reach = widening * (interpolation == Interpolation::cubic ? 2 : 1);
  std::vector<Share> shares;
  double total = 0;
  for (int i = std::max(static_cast<int>(std::floor(centre - reach)) + 1, 0); i < from && i < centre + reach; ++i) {
    const double weight = interpolation_weight(interpolation, (i - centre) / widening);
    if (weight != 0) shares.push_back({i, weight});
    total += weight;
  }
  for (Share& share : shares) share.weight /= total;
  return shares;
}

int nearest(double position) { return static_cast<int>(std::floor(position + 0.5)); }

}  // namespace

Rgba rounded(Rgba value, Depth depth) {
  const double full = full_scale(depth);
  for (double& v : value) {
    v = depth == Depth::f32 ? static_cast<float>(v) : std::floor((v > 0 ? std::min(v, 1.0) : 0) * full + 0.5) / full;
  }
  return value;
}

Reference::Reference(Operation operation, const Image& input, const ChainSettings& settings)
    : operation_(std::move(operation)),
      input_(&input),
      output_(output_info(operation_, at_depth(input.info, settings.depth.value_or(input.depth())))),
      linear_(settings.linear && output_.has_curves()) {
  if (const auto* rotation = std::get_if<Rotation>(&operation_)) turn_ = cos_sin(rotation->degrees);
  if (const auto* convolution = std::get_if<Convolution>(&operation_)) {
    const auto& grids = convolution->grids;
    const double total = std::accumulate(grids[0].values.begin(), grids[0].values.end(), 0.0);
    for (int y = 0; y < grids[0].height; ++y) {
      for (int x = 0; x < grids[0].width; ++x) {
        Rgba weight{0, 0, 0, convolution->filters_alpha ? grids[0].at(x, y) / total : 0};
        for (std::size_t c = 0; c < 3; ++c) weight[c] = grids[c % grids.size()].at(x, y);
        if (weight != Rgba{}) taps_.push_back({x - grids[0].anchor_x, y - grids[0].anchor_y, weight});
      }
    }
  }
  if (exact()) return;
  const ImageInfo before = at_depth(input.info, output_.depth());
  const auto* levels = std::get_if<Levels>(&operation_);
  source_.resize(input.size().pixels());
  parallel_for_rows(input.height(), reference_chunk_rows, [&](int y) {
    for (int x = 0; x < input.width(); ++x) {
      const Rgba stored = converted(x, y);
      const Rgba light = linear_ ? along_curves(stored, before, true) : stored;
      source_[static_cast<std::size_t>(y) * input.width() + x] = levels != nullptr ? light : premultiplied(light);
    }
  });
  if (levels != nullptr) find_ends(*levels);
}

double Reference::in_own_units(double sample) const {
  const double value = sample * full_scale(output_.depth());
  return output_.depth() == Depth::f32 || linear_ ? value : std::round(value);
}

void Reference::find_ends(const Levels& levels) {
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  for (const Rgba& pixel : source_) {
    for (const double sample : std::span(pixel).first(pixel[3] == 0 ? 0 : 3)) {
      if (std::isfinite(sample))
        std::tie(least, greatest) = std::pair(std::min(least, sample), std::max(greatest, sample));
    }
  }
  if (least >= greatest) std::tie(least, greatest) = std::pair(0.0, 1.0);
  black_ = levels.black ? static_cast<float>(levels.black->at(output_.depth())) : in_own_units(least);
  white_ = levels.white ? static_cast<float>(levels.white->at(output_.depth())) : in_own_units(greatest);
}

bool Reference::exact() const { return moves_exactly(operation_, input_->size()); }

bool Reference::is_tie(int x, int y) const {
  if (const auto* levels = std::get_if<Levels>(&operation_)) {
    // Linear light comes from a curve, whose last digits these magnify without limit.
    const Rgba pixel = at(x, y, Border::clamp);
    const auto near_black = [&](double sample) {
      return std::abs(in_own_units(sample) - black_) < 1e-3 * std::abs(black_);
    };
    return linear_ && (levels->thresholds || levels->gamma > 1) &&
           std::ranges::any_of(std::span(pixel).first(3), near_black);
  }
  const auto* rotation = std::get_if<Rotation>(&operation_);
  if (rotation == nullptr || rotation->interpolation != Interpolation::nearest) return false;
  const auto [u, v] = source_point(x, y);
  return std::abs(u - std::floor(u) - 0.5) < 0.01 || std::abs(v - std::floor(v) - 0.5) < 0.01;
}

Rgba Reference::converted(int x, int y) const {
  const Rgba value = input_->pixel(x, y);
  if (input_->depth() == output_.depth()) return value;
  return rounded(input_->info.linear_light() ? map_color(value, srgb_encode) : value, output_.depth());
}

inline Rgba Reference::at(int x, int y, Border border) const {
  const int column = fold(x, input_->width(), border);
  const int line = fold(y, input_->height(), border);
  if (column < 0 || line < 0) return border_color(border);
  return source_[static_cast<std::size_t>(line) * input_->width() + column];
}

std::array<double, 2> Reference::source_point(int x, int y) const {
  const double dx = x - (output_.size.width - 1) / 2.0;
  const double dy = y - (output_.size.height - 1) / 2.0;
  return {(input_->width() - 1) / 2.0 + turn_.cos * dx - turn_.sin * dy,
          (input_->height() - 1) / 2.0 + turn_.sin * dx + turn_.cos * dy};
}

Rgba Reference::rotate(const Rotation& rotation, int x, int y) const {
  const auto [u, v] = source_point(x, y);
  if (rotation.interpolation == Interpolation::nearest) return at(nearest(u), nearest(v), rotation.border);
  const int reach = rotation.interpolation == Interpolation::cubic ? 2 : 1;
  const auto left = static_cast<int>(std::floor(u));
  const auto top = static_cast<int>(std::floor(v));
  Rgba sum{};
  for (int j = top + 1 - reach; j <= top + reach; ++j) {
    for (int i = left + 1 - reach; i <= left + reach; ++i) {
      add_scaled(
          sum, at(i, j, rotation.border),
          interpolation_weight(rotation.interpolation, u - i) * interpolation_weight(rotation.interpolation, v - j));
    }
  }
  return sum;
}

// Row y after the vertical pass, from a radius left of the image to a radius right of it.
std::vector<Rgba> Reference::blur_columns(const SeparableBlur& blur, int y) const {
  const auto radius = static_cast<int>(blur.taps.size() / 2);
  std::vector<Rgba> columns(input_->width() + 2 * radius);
  for (int j = -radius; j <= radius; ++j) {
    for (int x = -radius; x < input_->width() + radius; ++x) {
      add_scaled(columns[x + radius], at(x, y + j, blur.border), blur.taps[j + radius]);
    }
  }
  return columns;
}

Rgba Reference::blur_across(const SeparableBlur& blur, std::span<const Rgba> columns, int x, int y) const {
  Rgba blurred{};
  for (std::size_t i = 0; i < blur.taps.size(); ++i) add_scaled(blurred, columns[x + i], blur.taps[i]);
  if (!blur.unsharp_amount) return blurred;
  Rgba pixel = at(x, y, blur.border);
  for (int c = 0; c < 3; ++c) pixel[c] += *blur.unsharp_amount * (pixel[c] - blurred[c]);
  return pixel;
}

Rgba Reference::convolve(const Convolution& convolution, int x, int y) const {
  if (convolution.border == Border::crop) {
    x += convolution.grids[0].anchor_x;
    y += convolution.grids[0].anchor_y;
  }
  const bool ycbcr = convolution.model == ChannelModel::ycbcr;
  Rgba sum{};
  for (const Tap& tap : taps_) {
    Rgba pixel = at(x + tap.x, y + tap.y, convolution.border);
    if (ycbcr) pixel = to_ycbcr(pixel);
    for (int c = 0; c < 4; ++c) sum[c] += tap.weight[c] * pixel[c];
  }
  if (!convolution.filters_alpha) sum[3] = at(x, y, convolution.border)[3];
  for (int c = 0; c < 3; ++c) sum[c] += convolution.bias * sum[3];
  return ycbcr ? from_ycbcr(sum) : sum;
}

Rgba Reference::finish(Rgba value) const {
  const bool clamps = output_.depth() != Depth::f32;
  const double alpha = clamps ? std::clamp(value[3], 0.0, 1.0) : value[3];
  for (int c = 0; c < 3 && !std::holds_alternative<Levels>(operation_); ++c) {
    value[c] = alpha == 0 ? 0 : value[c] / alpha;
    if (clamps) value[c] = std::clamp(value[c], 0.0, 1.0);
  }
  value[3] = alpha;
  return linear_ ? along_curves(value, output_, false) : value;
}

std::vector<Rgba> Reference::evaluate(const Rotation& rotation, int y, Columns columns) const {
  return at_each(columns, [&](int x) {
    if (!exact()) return rotate(rotation, x, y);
    const auto [u, v] = source_point(x, y);
    return converted(nearest(u), nearest(v));
  });
}

std::vector<Rgba> Reference::evaluate(const Crop& crop, int y, Columns columns) const {
  const Rectangle kept = crop.rectangle_in(input_->size());
  return at_each(columns, [&](int x) { return converted(kept.left + x, kept.top + y); });
}

std::vector<Rgba> Reference::evaluate(const Flip& flip, int y, Columns columns) const {
  return at_each(columns, [&](int x) {
    return flip.vertical ? converted(x, input_->height() - 1 - y) : converted(input_->width() - 1 - x, y);
  });
}

std::vector<Rgba> Reference::evaluate(const Resize& resize, int y, Columns columns) const {
  std::vector<Rgba> line(input_->width());
  for (const auto [row, weight] : shares_of(y, input_->height(), output_.size.height, resize.interpolation)) {
    for (int x = 0; x < input_->width(); ++x) add_scaled(line[x], at(x, row, Border::clamp), weight);
  }
  return at_each(columns, [&](int x) {
    Rgba sum{};
    for (const auto [column, weight] : shares_of(x, input_->width(), output_.size.width, resize.interpolation))
      add_scaled(sum, line[column], weight);
    return sum;
  });
}

std::vector<Rgba> Reference::evaluate(const RankFilter& filter, int y, Columns columns) const {
  const int r = filter.radius;
  const int inset = filter.border == Border::crop ? r : 0;
  std::array<std::vector<double>, 4> samples;
  return at_each(columns, [&](int x) {
    for (auto& channel : samples) channel.clear();
    for (int j = -r; j <= r; ++j) {
      for (int i = -r; i <= r; ++i) {
        if (filter.disc && i * i + j * j > r * r) continue;
        const Rgba pixel = at(x + inset + i, y + inset + j, filter.border);
        for (int c = 0; c < 4; ++c) samples[c].push_back(pixel[c]);
      }
    }
    Rgba ranked{};
    for (int c = 0; c < 4; ++c) {
      const auto wanted = samples[c].begin() + (std::ssize(samples[c]) - 1) * static_cast<int>(filter.rank) / 2;
      std::nth_element(samples[c].begin(), wanted, samples[c].end(),
                       [](double a, double b) { return std::isnan(b) ? !std::isnan(a) : a < b; });
      ranked[c] = *wanted;
    }
    return ranked;
  });
}

std::vector<Rgba> Reference::evaluate(const Levels& levels, int y, Columns columns) const {
  return at_each(columns, [&](int x) {
    Rgba pixel = at(x, y, Border::clamp);
    for (double& sample : std::span(pixel).first(3)) {
      const double value = in_own_units(sample);
      sample = black_ == white_
                   ? static_cast<double>(value > black_)
                   : std::pow(std::clamp((value - black_) / (white_ - black_), 0.0, 1.0), 1 / levels.gamma);
    }
    return pixel;
  });
}

std::vector<Rgba> Reference::evaluate(const SeparableBlur& blur, int y, Columns columns) const {
  const int inset = blur.border == Border::crop ? static_cast<int>(blur.taps.size() / 2) : 0;
  const std::vector<Rgba> blurred = blur_columns(blur, y + inset);
  return at_each(columns, [&](int x) { return blur_across(blur, blurred, x + inset, y + inset); });
}

std::vector<Rgba> Reference::evaluate(const Convolution& convolution, int y, Columns columns) const {
  return at_each(columns, [&](int x) { return convolve(convolution, x, y); });
}

std::vector<Rgba> Reference::evaluate(const Grayscale& /*gray*/, int y, Columns columns) const {
  return at_each(columns, [&](int x) {
    const Rgba pixel = at(x, y, Border::clamp);
    return Rgba{luma(pixel), luma(pixel), luma(pixel), pixel[3]};
  });
}

std::vector<Rgba> Reference::evaluate(const CustomKernel& /*custom*/, int /*y*/, Columns /*columns*/) {
  throw Error("a custom kernel has no reference to check against");
}

std::vector<Rgba> Reference::row(int y, std::span<const int> columns) const {
  std::vector<Rgba> result = std::visit([&](const auto& held) { return this->evaluate(held, y, columns); }, operation_);
  for (Rgba& value : result) value = exact() ? value : finish(value);
  return result;
}

Image reference(const Operation& operation, const Image& input, const ChainSettings& settings) {
  const Reference exact(operation, input, settings);
  Image result(exact.output());
  result.tags = input.tags;
  std::vector<int> columns(result.width());
  std::ranges::iota(columns, 0);
  parallel_for_rows(result.height(), reference_chunk_rows, [&](int y) {
    const std::vector<Rgba> values = exact.row(y, columns);
    for (const int x : columns) result.set_pixel(x, y, values[x]);
  });
  return result;
}

}  // namespace clview
