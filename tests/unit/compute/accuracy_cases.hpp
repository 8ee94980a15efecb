#pragma once

#include <fmt/format.h>

#include <random>

#include "core/parse/chain_text.hpp"
#include "harness.hpp"

namespace clview::test {

inline constexpr std::array borders{"clamp", "mirror", "reflect101", "wrap", "black", "transparent"};
inline constexpr std::array depths{Depth::u8, Depth::u16, Depth::f32};

inline std::string random_convolution(int width, int height, bool any_sign, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::string text = "convolve:weights=";
  for (int i = 0; i < width * height; ++i) {
    const int weight = static_cast<int>(random() % 9) + 1 - (any_sign ? 5 : 0);
    text += fmt::format("{}{}", i == 0 ? "" : i % width == 0 ? ";" : " ", i == 0 && any_sign ? -1 : weight);
  }
  return any_sign ? text + fmt::format(",div={:.0f},bias=128", 3 * std::sqrt(width * height)) : text;
}

inline Filter per_channel_convolution(ChannelModel model, double sign) {
  Filter filter = parse_filter("convolve:file=three.kern");
  filter.file_weights =
      ConvolutionWeights{{Weights::centred(3, 2, {1, 2, 3, 4, 5, sign * 6}), Weights::centred(3, 2, {6, 1, 1, 1, 1, 6}),
                          Weights::centred(3, 2, {0, 0, 19, 0, 1, 0})},
                         model,
                         20,
                         4};
  return filter;
}

// With one power curve for every channel, or one each.
inline Image with_gamma(Image image, const std::vector<double>& gammas) {
  ColorProfile profile;
  for (const double gamma : gammas) {
    profile.encoding.push_back(profile.decoding.emplace_back([=](double x) { return std::pow(x, gamma); }).inverse());
  }
  image.info.profile = std::make_shared<const ColorProfile>(std::move(profile));
  return image;
}

}  // namespace clview::test
