#include "compute/channel_mix.hpp"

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
    {{{1, 0, red_span}, {1, -blue* blue_span / green, -red* red_span / green}, {1, blue_span, 0}}}};

}  // namespace

std::vector<float> channel_mix_constants(const Convolution& convolution) {
  const ColourModel& model = convolution.model == ChannelModel::ycbcr ? ycbcr : rgb;
  const std::vector<double>& first = convolution.grids.front().values;
  const double alpha_scale = convolution.filters_alpha ? 1 / std::accumulate(first.begin(), first.end(), 0.0) : 0;
  std::vector<float> constants;
  const auto append_through_model = [&](int out, auto value_of_channel) {
    double sum = 0;
    for (int c = 0; c < 3; ++c) sum += model.to_rgb[out][c] * value_of_channel(c);
    constants.push_back(static_cast<float>(sum));
  };
  for (std::size_t tap = 0; tap < first.size(); ++tap) {
    for (int out = 0; out < 3; ++out) {
      for (int in = 0; in < 4; ++in) {
        append_through_model(out, [&](int c) { return convolution.grids[c].values[tap] * model.from_rgba[c][in]; });
      }
    }
    constants.push_back(static_cast<float>(first[tap] * alpha_scale));
  }
  for (int out = 0; out < 3; ++out) {
    append_through_model(out, [&](int c) { return convolution.bias - model.from_rgba[c][3]; });
  }
  return constants;
}

}  // namespace clview
