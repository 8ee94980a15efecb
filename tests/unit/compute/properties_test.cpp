// What must hold for any filter and picture.
#include <fmt/format.h>

#include "random_cases.hpp"

namespace clview::test {
namespace {

class Property : public testing::Test, protected RandomCases {};

TEST_F(Property, FourRightAnglesChangeNoSample) {
  for (int round = 0; round < 12; ++round) {
    const auto image = share(any_picture());
    const std::string turn = fmt::format("rotate:{},canvas=expand,interp={}", one_of({"90", "-90", "270", "450"}),
                                         one_of({"nearest", "linear", "cubic"}));
    const ChainSettings settings{.linear = round % 2 == 0};
    for (const Method method : every_method) {
      const Image turned = run({image, chain_of({turn, turn, turn, turn}), settings, method});
      ASSERT_EQ(turned.size(), image->size());
      EXPECT_EQ(largest_difference(turned, *image), 0) << turn << " by " << name(method);
    }
  }
}

TEST_F(Property, AFlatPictureStaysFlat) {
  for (int round = 0; round < 24; ++round) {
    Image flat = any_picture();
    Rgba color{between(0, 255) / 255.0, between(0, 255) / 255.0, 1, flat.info.opaque ? 1 : between(128, 254) / 255.0};
    for (int i = 0; i < flat.width() * flat.height(); ++i) flat.set_pixel(i % flat.width(), i / flat.width(), color);
    flat.survey();
    color = flat.pixel(0, 0);
    const auto image = share(std::move(flat));
    const std::string filter = any_filter() + ",border=" + one_of({"clamp", "mirror", "wrap"});
    for (const Method method : every_method) {
      const Image result = run({image, chain_of({filter}), {}, method});
      double largest = 0;
      for (int i = 0; i < result.width() * result.height(); ++i) {
        const Rgba pixel = result.pixel(i % result.width(), i / result.width());
        for (int c = 0; c < 4; ++c) largest = std::max(largest, std::abs(pixel[c] - color[c]));
      }
      EXPECT_LT(largest, 1e-4) << filter << " by " << name(method) << " at depth " << name(result.depth());
    }
  }
}

TEST_F(Property, TheMethodsAgreeWithTheReference) {
  for (int round = 0; round < 40; ++round) {
    const auto image = share(any_picture());
    const Chain chain = chain_of({any_filter() + ",border=" + any_border()});
    ChainSettings settings{.linear = between(0, 3) == 0};
    if (between(0, 3) == 0) settings.depth = static_cast<Depth>(between(0, 2));
    for (const Method method : every_method) EXPECT_TRUE(matches_reference({image, chain, settings, method}));
  }
}

}  // namespace
}  // namespace clview::test
