// What must hold for any filter and picture. Seeded: --gtest_shuffle --gtest_repeat=N tries other cases.
#include <fmt/format.h>

#include <random>

#include "harness.hpp"

namespace clview::test {
namespace {

class Property : public testing::Test {
 protected:
  int between(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }

  const char* one_of(std::initializer_list<const char*> choices) {
    return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
  }

  Image any_picture() {
    return make_picture({between(1, 70), between(1, 40)}, static_cast<Depth>(between(0, 2)),
                        static_cast<Pattern>(between(0, 1)), between(0, 1) == 0, random_());
  }

  // Each one's weights sum to 1.
  std::string any_filter() {
    const int radius = between(0, 12);
    const double angle = between(-3600, 3600) / 10.0;
    const std::array filters{fmt::format("rotate:{},interp={},canvas={}", angle, one_of({"nearest", "linear", "cubic"}),
                                         one_of({"keep", "expand"})),
                             fmt::format("gaussian:{}", between(0, 150) / 10.0),
                             fmt::format("unsharp:{},amount=0.8", between(0, 50) / 10.0),
                             fmt::format("{}:{}", one_of({"box", "diamond", "disc"}), radius),
                             fmt::format("motion:{},angle={}", 1 + 1.5 * radius, angle),
                             fmt::format("convolve:{}", one_of({"sharpen", "emboss", "smooth"}))};
    return filters[between(0, filters.size() - 1)];
  }

 private:
  std::mt19937 random_{GTEST_FLAG_GET(shuffle) ? static_cast<unsigned>(testing::UnitTest::GetInstance()->random_seed())
                                               : 1};
};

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
    const Rgba color{between(0, 255) / 255.0, between(0, 255) / 255.0, 1,
                     flat.picture.opaque ? 1 : between(128, 254) / 255.0};
    for (int i = 0; i < flat.width() * flat.height(); ++i) flat.set_pixel(i % flat.width(), i / flat.width(), color);
    flat.survey();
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
    const Chain chain =
        chain_of({any_filter() + ",border=" + one_of({"clamp", "mirror", "wrap", "black", "transparent"})});
    ChainSettings settings{.linear = between(0, 3) == 0};
    if (between(0, 3) == 0) settings.depth = static_cast<Depth>(between(0, 2));
    for (const Method method : every_method) EXPECT_TRUE(matches_reference({image, chain, settings, method}));
  }
}

}  // namespace
}  // namespace clview::test
