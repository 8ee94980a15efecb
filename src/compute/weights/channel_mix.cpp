#include "compute/weights/channel_mix.hpp"

#include <array>
#include <numeric>

#include "core/image/color.hpp"

namespace clview {
namespace {

struct ColourModel {
  std::array<std::array<double, 4>, 3> from_rgba;  // the last column is each channel's offset, times alpha
  std::array<std::array<double, 3>, 3> to_rgb;     // once the offsets are taken off again
};

constexpr ColourModel rgb{{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};

constexpr double red = luma_weights[0];
constexpr double green = luma_weights[1];
constexpr double blue = luma_weights[2];
constexpr ColourModel ycbcr{
    {{{red, green, blue, 0},
      {-red / blue_span, -green / blue_span, 0.5, chroma_centre},
      {0.5, -green / red_span, -blue / red_span, chroma_centre}}},
    {{{1, 0, red_span}, {1, -blue * blue_span / green, -red * red_span / green}, {1, blue_span, 0}}}};

const ColourModel& model_of(const Convolution& convolution) {
  return convolution.model == ChannelModel::ycbcr ? ycbcr : rgb;
}

// One of R, G and B, from a value for each of the model's channels.
float through(const ColourModel& model, int out, const auto& value_of_channel) {
  double sum = 0;
  for (int c = 0; c < 3; ++c) sum += model.to_rgb[out][c] * value_of_channel(c);
  return static_cast<float>(sum);
}

}  // namespace

std::vector<kernel::MixedTap> mixed_taps(const Convolution& convolution) {
  const ColourModel& model = model_of(convolution);
  const std::vector<double>& first = convolution.grids.front().values;
  const double alpha_scale = convolution.filters_alpha ? 1 / std::accumulate(first.begin(), first.end(), 0.0) : 0;
  std::vector<kernel::MixedTap> taps(first.size());
  for (std::size_t tap = 0; tap < taps.size(); ++tap) {
    for (int out = 0; out < 3; ++out) {
      for (int in = 0; in < 4; ++in)
        taps[tap].colour[out][in] =
            through(model, out, [&](int c) { return convolution.grids[c].values[tap] * model.from_rgba[c][in]; });
    }
    taps[tap].alpha = static_cast<float>(first[tap] * alpha_scale);
  }
  return taps;
}

kernel::ChannelMix channel_mix(const Convolution& convolution, kernel::Footprint footprint) {
  const ColourModel& model = model_of(convolution);
  kernel::ChannelMix own{footprint};
  for (int out = 0; out < 3; ++out)
    own.bias[out] = through(model, out, [&](int c) { return convolution.bias - model.from_rgba[c][3]; });
  return own;
}

}  // namespace clview
