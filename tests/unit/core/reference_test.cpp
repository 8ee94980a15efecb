#include "core/reference/reference.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "core/filters/filter_table.hpp"
#include "core/image/test_pattern.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/weights_text.hpp"
#include "support/refusal.hpp"

namespace clview {
namespace {

using test::refusal;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

Operation operation(std::string_view text) { return resolve(parse_filter(text)); }

Image run(std::string_view text, const Image& input, const ChainSettings& settings = {}) {
  return reference(operation(text), input, settings);
}

Image image_of(Size size, const std::vector<Rgba>& levels, Depth depth = Depth::u8) {
  Image image(size, rgba(depth));
  for (int i = 0; i < size.width * size.height; ++i) {
    const Rgba& p = levels[i % levels.size()];
    image.set_pixel(i % size.width, i / size.width, {p[0] / 255, p[1] / 255, p[2] / 255, p[3] / 255});
  }
  image.survey();
  return image;
}

Image grays(Size size, std::initializer_list<double> levels, Depth depth = Depth::u8) {
  std::vector<Rgba> pixels;
  for (const double level : levels) pixels.push_back({level, level, level, 255});
  return image_of(size, pixels, depth);
}

std::vector<long> levels(const Image& image, int channel = 0) {
  std::vector<long> all;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) all.push_back(std::lround(255 * image.pixel(x, y)[channel]));
  }
  return all;
}

Filter from_file(std::string_view text) {
  return {.name = "convolve", .values = {{"file", "k"}}, .file_weights = parse_weights_file(text)};
}

TEST(Operation, DerivesDefaults) {
  EXPECT_EQ(effective_value(parse_filter("gaussian:1.5"), "radius"), Value(5.0));
  EXPECT_EQ(effective_value(parse_filter("gaussian:radius=12"), "sigma"), Value(4.0));
  EXPECT_EQ(effective_value(parse_filter("convolve:weights=1 2 1"), "div"), Value(4.0));
  EXPECT_EQ(effective_value(parse_filter("convolve:weights=-0.3333 0.6667 -0.3333"), "div"), Value(1.0));
  EXPECT_EQ(effective_value(parse_filter("convolve:weights=0"), "div"), Value(1.0));
}

TEST(Operation, MotionIsALineOfItsLength) {
  const auto grid = [](std::string_view text) { return std::get<Convolution>(operation(text)).grids[0]; };
  EXPECT_EQ(grid("motion:5"), Weights::centred(5, 1, {0.2, 0.2, 0.2, 0.2, 0.2}));
  EXPECT_EQ(grid("motion:2,angle=90"), Weights::centred(1, 3, {0.25, 0.5, 0.25}));
  const Weights rising = grid("motion:9,angle=45");
  EXPECT_GT(rising.at(rising.width - 1, 0), 0);
  EXPECT_EQ(rising.at(0, 0), 0);
  EXPECT_EQ(grid("motion:255").width, max_footprint_side);
}

TEST(Operation, KnowsTheOutputPicture) {
  const ImageInfo input{.size = {40, 30}, .gray = true, .opaque = true};
  const auto after = [&](std::string_view text) { return output_info(operation(text), input); };
  EXPECT_EQ(
      after("rotate:90,canvas=expand"),
      (ImageInfo{.size = {30, 40}, .format = {1}, .gray = true, .opaque = true, .moved = true, .transposed = true}));
  EXPECT_EQ(after("rotate:44,canvas=expand"),
            (ImageInfo{.size = {50, 50}, .format = {2}, .gray = true, .moved = true}));
  EXPECT_FALSE(after("rotate:90").opaque);
  EXPECT_FALSE(after("box,border=transparent").opaque);
  EXPECT_TRUE(after("convolve:sharpen,border=transparent").opaque);
  EXPECT_EQ(after("convolve:weights=1 1 1 1,border=crop").size, (Size{37, 30}));
  EXPECT_THAT(refusal([&] { after("box:15,border=crop"); }), HasSubstr("border=crop leaves nothing"));
  EXPECT_THAT(refusal([] { output_size(operation("rotate:45,canvas=expand"), {60000, 10}); }), HasSubstr("megapixels"));
}

TEST(Reference, LaysWeightsAsWrittenOverEachBorder) {
  const Image row = grays({3, 1}, {10, 20, 30});
  const std::string two_left = "convolve:weights=1 0 0 0 0,border=";
  EXPECT_THAT(levels(run(two_left + "clamp", row)), ElementsAre(10, 10, 10));
  EXPECT_THAT(levels(run(two_left + "mirror", row)), ElementsAre(20, 10, 10));
  EXPECT_THAT(levels(run(two_left + "wrap", row)), ElementsAre(20, 30, 10));
  EXPECT_THAT(levels(run(two_left + "black", row)), ElementsAre(0, 0, 10));
  EXPECT_THAT(levels(run(two_left + "black", row), 3), ElementsAre(255, 255, 255));
  EXPECT_THAT(levels(run(two_left + "transparent", row), 3), ElementsAre(0, 0, 255));
  EXPECT_THAT(levels(run("convolve:weights=1 3,div=2,bias=1,border=crop", row)), ElementsAre(36, 56));
}

TEST(Reference, TurnsCounterClockwise) {
  EXPECT_THAT(levels(run("rotate:90,canvas=expand", grays({3, 2}, {1, 2, 3, 4, 5, 6}))), ElementsAre(3, 6, 2, 5, 1, 4));
  // Between pixels: a quarter turn of 4x1 samples the middle of the row.
  const Image row = grays({4, 1}, {0, 160, 160, 0});
  EXPECT_EQ(levels(run("rotate:90,border=clamp", row))[0], 160);
  EXPECT_EQ(levels(run("rotate:90,border=clamp,interp=cubic", row))[0], 180);
}

TEST(Reference, HiddenColourNeverBleeds) {
  const Image pair = image_of({2, 1}, {{255, 0, 0, 0}, {0, 200, 0, 255}});
  const Image blurred = run("box:1", pair);
  EXPECT_THAT(levels(blurred, 0), ElementsAre(0, 0));
  EXPECT_THAT(levels(blurred, 1), ElementsAre(200, 200));
  EXPECT_THAT(levels(blurred, 3), ElementsAre(85, 170));
  EXPECT_THAT(levels(run("unsharp:1", pair), 3), ElementsAre(0, 255));
}

TEST(Reference, FollowsDepthAndLight) {
  const Image edge = grays({2, 1}, {255, 0});
  EXPECT_THAT(levels(run("convolve:weights=-1 1", edge)), ElementsAre(0, 0));
  EXPECT_THAT(levels(run("convolve:weights=-1 1", edge, {.depth = Depth::f32})), ElementsAre(-255, 0));
  EXPECT_THAT(levels(run("convolve:weights=1 1", edge, {.linear = true})), ElementsAre(188, 0));
  EXPECT_THAT(levels(run("convolve:weights=1 1", edge, {.linear = true, .depth = Depth::f32})), ElementsAre(188, 0));
  Image light = grays({2, 1}, {200, 0}, Depth::f32);
  EXPECT_THAT(levels(run("convolve:weights=1 1", light, {.linear = true})), ElementsAre(100, 0));
  light.info.transfer = Transfer::linear;
  EXPECT_THAT(levels(run("rotate:0", light, {.depth = Depth::u8})), ElementsAre(229, 0));
}

TEST(Reference, WeighsChannelsApart) {
  const Image color = image_of({1, 1}, {{200, 100, 50, 255}});
  const auto through = [&](std::string_view text) { return reference(resolve(from_file(text)), color); };
  EXPECT_THAT(levels(through("P8 1 1 255 0 4  4 2 1"), 0), ElementsAre(50));
  EXPECT_THAT(levels(through("P8 1 1 256 0 1  1 1 1"), 1), ElementsAre(100));
  EXPECT_THAT(levels(through("P8 1 1 256 0 2  1 2 2"), 0), ElementsAre(138));  // luma 124.2 is halved
  EXPECT_THAT(levels(run("gray", color), 2), ElementsAre(124));
}

TEST(Reference, TheSeparablePassesEqualOneDenseWindow) {
  for (const unsigned seed : {1U, 2U, 3U}) {
    const Image noise = make_picture({9, 6}, {4, Depth::f32}, Pattern::noise, seed);
    for (const std::string border : {"clamp", "mirror", "wrap", "black", "transparent", "crop"}) {
      const Filter dense = parse_filter("convolve:weights=1 1 1;1 1 1;1 1 1,border=" + border);
      EXPECT_LT(compare(noise, dense, {}, run("box:1,border=" + border, noise)).largest_error, 1e-6) << border;
    }
  }
}

TEST(Reference, AFlatImageStaysFlat) {
  const Image flat = image_of({7, 5}, {{200, 100, 50, 128}}, Depth::u16);
  for (const char* text : {"gaussian:5", "box:9,border=wrap", "diamond", "disc,border=mirror", "motion:8,angle=20",
                           "unsharp", "convolve:emboss", "rotate:31,interp=cubic,border=clamp"}) {
    EXPECT_THAT(run(text, flat).pixel(6, 0), Pointwise(DoubleNear(0), flat.pixel(0, 0))) << text;
  }
}

TEST(Comparison, AllowsOneLevelAndSaysWhereItIsPassed) {
  const Image flat = grays({80, 80}, {100});
  const Filter blur = parse_filter("box:1");
  Image result = grays({80, 80}, {100});
  result.row<std::uint8_t>(7)[4 * 5 + 1] = 101;
  EXPECT_TRUE(compare(flat, blur, {}, result).passed);
  result.row<std::uint8_t>(7)[4 * 5 + 1] = 98;
  EXPECT_FALSE(compare(flat, blur, {}, result).passed);
  EXPECT_THAT(to_text(compare(flat, blur, {}, result)), HasSubstr("2 of 1 levels allowed in G at (5, 7)"));
  EXPECT_TRUE(compare(flat, parse_filter("rotate:5,border=clamp"), {}, result).passed);
}

TEST(Comparison, CatchesABiasButNotAFairTie) {
  const Image flat = grays({80, 80}, {100});
  EXPECT_FALSE(compare(flat, parse_filter("box:1"), {}, grays({80, 80}, {99})).passed);
  for (const double level : {100, 101}) {
    EXPECT_TRUE(compare(flat, parse_filter("convolve:bias=0.5"), {}, grays({80, 80}, {level})).passed);
  }
}

TEST(Comparison, CatchesNaNAWrongSizeAndAChangeUnderAlpha) {
  const Image flat = grays({3, 3}, {100}, Depth::f32);
  EXPECT_FALSE(compare(flat, parse_filter("box"), {}, grays({3, 3}, {NAN}, Depth::f32)).passed);
  EXPECT_THROW(compare(flat, parse_filter("box:1,border=crop"), {}, flat), Error);
  const Image hidden = image_of({1, 1}, {{9, 9, 9, 0}});
  EXPECT_FALSE(compare(hidden, parse_filter("rotate:180"), {}, Image({1, 1}, rgba(Depth::u8))).passed);
}

}  // namespace
}  // namespace clview
