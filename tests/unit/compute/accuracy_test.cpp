// Every filter against the float64 reference.
#include "accuracy_cases.hpp"
#include "core/reference/reference.hpp"

namespace clview::test {
namespace {

class Accuracy : public testing::TestWithParam<Method> {
 protected:
  // direct reads every tap, which a CPU does slowly.
  static Size scaled(Size size) { return GetParam() == Method::strips ? size : Size{size.width / 3, size.height / 3}; }

  static void check_every_kind_of_picture(const std::string& filter, Size size, bool has_border = true) {
    unsigned turn = 0;
    for (const Depth depth : depths) {
      for (const int channels : {1, 2, 3, 4}) {
        for (const char* border : borders) {
          const Pattern pattern = ++turn % 2 == 0 ? Pattern::noise : Pattern::shapes;
          EXPECT_TRUE(matches_reference({share(make_picture(size, {channels, depth}, pattern, turn)),
                                         chain_of({has_border ? filter + ",border=" + border : filter}),
                                         {},
                                         GetParam()}));
          if (!has_border) break;
        }
      }
    }
  }
};

TEST_P(Accuracy, Rotations) {
  for (const char* interpolation : {"nearest", "linear", "cubic"}) {
    check_every_kind_of_picture(fmt::format("rotate:33.3,interp={}", interpolation), {83, 61});
    check_every_kind_of_picture(fmt::format("rotate:-110,canvas=expand,interp={}", interpolation), {20, 45});
  }
}

TEST_P(Accuracy, RotationsStayPreciseFarFromTheOrigin) {
  for (const Depth depth : {Depth::u8, Depth::u16}) {
    const auto image = share(make_picture({8000, 9}, {3, depth}, Pattern::noise));
    for (const char* filter : {"rotate:0.02", "rotate:180.01,interp=cubic,border=mirror"}) {
      EXPECT_TRUE(matches_reference({image, chain_of({filter}), {}, GetParam()}));
    }
  }
}

TEST_P(Accuracy, Blurs) {
  for (const char* filter : {"gaussian:0.6", "gaussian:3", "gaussian:12", "box:2", "box:18", "unsharp:2,amount=1.5",
                             "unsharp:14,amount=0.7"}) {
    check_every_kind_of_picture(filter, scaled({150, 111}));
  }
}

TEST_P(Accuracy, Footprints) {
  for (const std::string& filter : {std::string("convolve:sharpen"), std::string("diamond:3"), std::string("disc:7"),
                                    std::string("motion:21,angle=30"), random_convolution(4, 7, false),
                                    random_convolution(13, 12, true), random_convolution(19, 1, true)}) {
    check_every_kind_of_picture(filter, scaled({140, 99}));
  }
}

TEST_P(Accuracy, RankFilters) {
  for (const char* filter : {"median:1", "median:2", "median:8", "erode:1", "dilate:2", "erode:14",
                             "dilate:1,shape=disc", "erode:9,shape=disc", "median:0"})
    check_every_kind_of_picture(filter, GetParam() == Method::strips ? Size{75, 41} : Size{11, 9});
}

TEST_P(Accuracy, RankFiltersOverManyTilesAndWithNaN) {
  Image data =
      make_picture(GetParam() == Method::strips ? Size{1700, 270} : Size{40, 37}, {1, Depth::f32}, Pattern::noise);
  for (std::size_t i = 0; float& sample : data.samples<float>())
    sample = ++i % 23 == 0 ? -NAN : i % 31 == 0 ? INFINITY : 4000 * sample - 1000;
  data.survey();
  const auto floats = share(std::move(data));
  const auto bytes =
      share(make_picture(floats->size(), {GetParam() == Method::strips ? 1 : 3, Depth::u8}, Pattern::noise));
  for (const auto& image : {floats, bytes}) {
    for (const char* filter : {"median:2,border=crop", "median:8,border=crop", "erode:4", "dilate:3,shape=disc"})
      EXPECT_TRUE(matches_reference({image, chain_of({filter}), {}, GetParam()}));
  }
}

TEST_P(Accuracy, CropsFlipsAndResizes) {
  for (const char* filter :
       {"crop:20x9,x=3,y=2", "crop:7x30", "flip:horizontal", "flip:vertical", "rotate:-7,canvas=crop,interp=cubic",
        "resize:0.31", "resize:width=200,height=9,interp=linear", "resize:2.5", "resize:height=1",
        "resize:0.7,interp=nearest"})
    check_every_kind_of_picture(filter, {67, 45}, false);
  check_every_kind_of_picture("resize:width=3,height=700", {2900, 5}, false);
}

TEST_P(Accuracy, LevelsAndThresholds) {
  for (const char* filter :
       {"levels:auto", "levels:black=20%,white=70%,gamma=9", "levels:black=100%,white=0,gamma=0.4", "threshold:40%"}) {
    check_every_kind_of_picture(filter, {67, 45}, false);
    EXPECT_TRUE(matches_reference({share(make_picture({67, 45}, {4, Depth::u8}, Pattern::noise)),
                                   chain_of({filter}),
                                   {.linear = true},
                                   GetParam()}));
  }
}

TEST_P(Accuracy, LargeFlatFootprints) {
  for (const char* filter : {"disc:22", "diamond:35"}) check_every_kind_of_picture(filter, {21, 9});
  const auto image = share(make_picture({1500, 46}, {4, Depth::u16}, Pattern::shapes));
  EXPECT_TRUE(matches_reference({image, chain_of({"disc:22,border=crop"}), {}, GetParam()}));
}

TEST_P(Accuracy, KernelsThatFactor) {
  check_every_kind_of_picture(
      "convolve:weights=-1 -4 -5 0 5 4 1;-6 -24 -30 0 30 24 6;-15 -60 -75 0 75 60 15;-20 -80 -100 0 100 80 20;"
      "-15 -60 -75 0 75 60 15;-6 -24 -30 0 30 24 6;-1 -4 -5 0 5 4 1,div=1000,bias=128",
      {75, 31});
  check_every_kind_of_picture(
      "convolve:weights=1 2 3 4 5 6;2 4 6 8 10 12;1 2 3 4 5 6;3 6 9 12 15 18;1 2 3 4 5 6,div=200", {45, 31});
}

TEST_P(Accuracy, AnchorsInACorner) {
  const auto image = share(make_picture({75, 20}, {3, Depth::u8}, Pattern::noise));
  for (const int side : {3, 9, 40}) {
    for (const int anchor : {0, side - 1}) {
      Filter filter = parse_filter("convolve:file=corner.txt,border=mirror");
      filter.file_weights =
          ConvolutionWeights{{{side, side, anchor, anchor, std::vector<double>(std::size_t{1} * side * side, 1)}}};
      EXPECT_TRUE(matches_reference({image, {filter}, {}, GetParam()})) << side << ' ' << anchor;
    }
  }
}

TEST_P(Accuracy, WeightsForEachChannel) {
  for (const ChannelModel model : {ChannelModel::rgb, ChannelModel::ycbcr}) {
    for (const char* border : {"clamp", "black", "transparent", "crop"}) {
      for (const int kind : {0, 1, 2, 3, 4, 5, 6, 7}) {
        Filter filter = per_channel_convolution(model, kind < 4 ? 1 : -1);
        filter.values["border"] = border;
        EXPECT_TRUE(matches_reference(
            {share(make_picture({37, 21}, {kind % 4 + 1, Depth::u16}, Pattern::noise)), {filter}, {}, GetParam()}));
      }
    }
  }
}

TEST_P(Accuracy, SizesDownToOnePixel) {
  for (const Size size : {Size{1, 1}, Size{2, 37}, Size{61, 3}, Size{17, 16}}) {
    for (const char* filter :
         {"rotate:50,interp=cubic,border=wrap", "rotate:200", "gaussian:2,border=mirror", "gaussian:30,border=wrap",
          "box:40,border=black", "disc:9,border=mirror", "convolve:emboss", "gray", "box:9,border=reflect101",
          "median:2,border=reflect101", "dilate:5,border=wrap", "resize:3"}) {
      for (const int channels : {1, 2, 3, 4}) {
        EXPECT_TRUE(matches_reference(
            {share(make_picture(size, {channels, Depth::u8}, Pattern::noise)), chain_of({filter}), {}, GetParam()}));
      }
    }
  }
}

TEST_P(Accuracy, CropLinearLightAndDepth) {
  const std::vector<ChainSettings> settings{
      {}, {.linear = true}, {.depth = Depth::f32}, {.linear = true, .depth = Depth::u16}, {.depth = Depth::u8}};
  unsigned turn = 0;
  for (const std::string& filter :
       {std::string("gaussian:8,border=crop"), std::string("box:17,border=crop"), std::string("unsharp:1,border=crop"),
        random_convolution(10, 9, true) + ",border=crop", std::string("rotate:10,interp=cubic"), std::string("gray"),
        std::string("median:1"), std::string("resize:0.6")}) {
    for (const ChainSettings& setting : settings) {
      for (const Depth depth : depths) {
        ++turn;
        const auto image = share(make_picture({71, 58}, {static_cast<int>(turn / 2 % 4) + 1, depth},
                                              turn % 4 < 2 ? Pattern::noise : Pattern::shapes, turn));
        EXPECT_TRUE(matches_reference({image, chain_of({filter}), setting, GetParam()}));
      }
    }
  }
}

TEST_P(Accuracy, FootprintsAtTheLimits) {
  for (const Depth depth : {Depth::u8, Depth::u16}) {
    const auto image = share(make_picture(scaled({45, 30}), {3, depth}, Pattern::shapes));
    for (const std::string& filter :
         {std::string("gaussian:333"), std::string("box:1000,border=mirror"), random_convolution(255, 255, false)}) {
      EXPECT_TRUE(matches_reference({image, chain_of({filter}), {}, GetParam()}));
    }
  }
}

// On a flat picture, tens of thousands of like terms all round the same way.
TEST_P(Accuracy, HugeFootprintsOnAFlatPicture) {
  Image flat({3, 2}, rgba(Depth::u16));
  for (int i = 0; i < 6; ++i) flat.set_pixel(i % 3, i / 3, {0.99, 0.77, 0.6, 1});
  flat.survey();
  const auto image = share(std::move(flat));
  Filter mixed = parse_filter("convolve:file=three.kern");
  const Weights ones = Weights::centred(201, 201, std::vector<double>(std::size_t{201} * 201, 1));
  mixed.file_weights = ConvolutionWeights{{ones, ones, ones}, ChannelModel::ycbcr};
  for (const Filter& filter :
       {parse_filter("disc:127"), parse_filter(random_convolution(255, 255, false)), parse_filter("box:1000"), mixed}) {
    EXPECT_TRUE(matches_reference({image, {filter}, {}, GetParam()}));
  }
}

// Running sums carry their rounding errors along, most of all where the picture repeats in step with them.
TEST(Strips, StayPreciseAlongTheLongestLines) {
  const auto check = [](Size size, const std::vector<std::string>& filters) {
    Image image(size, rgba(Depth::u16));
    for (int i = 0; i < size.width * size.height; ++i) {
      const auto stripes = [&](int width) { return static_cast<double>(i / width % 2); };
      image.set_pixel(i % size.width, i / size.width, {stripes(37), stripes(1220), i % 7 / 6.0, 1});
    }
    image.survey();
    const auto shared = share(std::move(image));
    for (const std::string& filter : filters)
      EXPECT_TRUE(matches_reference({shared, chain_of({filter}), {}, Method::strips}));
  };
  check({20000, 1}, {"gaussian:10", "gaussian:200", "box:5", "box:1000"});
  check({1, 9000}, {"gaussian:10", "box:5"});
}

TEST_P(Accuracy, LinearLightByAPicturesOwnCurves) {
  unsigned turn = 0;
  for (const char* filter :
       {"gaussian:2", "gaussian:20", "box:25", "disc:20", "rotate:20,interp=cubic", "convolve:sharpen", "gray"}) {
    for (const Depth depth : depths) {
      const int channels = std::array{3, 4, 1, 3}[turn++ % 4];
      Image image = make_picture(scaled({150, 120}), {channels, depth}, Pattern::shapes);
      const auto picture =
          share(with_gamma(std::move(image), turn % 2 == 0 ? std::vector{2.2} : std::vector{1.5, 1.8, 2.6}));
      EXPECT_TRUE(matches_reference({picture, chain_of({filter}), {.linear = true}, GetParam()}));
    }
  }
}

TEST_P(Accuracy, InvisibleFloatPixelsHaveNoWildColour) {
  Image sprite(scaled({330, 240}), rgba(Depth::f32));
  for (int y = 30; y < 50; ++y) {
    for (int x = 40; x < 60; ++x) sprite.set_pixel(x, y, {x / 60.0, y / 50.0, (x * y % 7) / 6.0, (x + y) % 5 / 4.0});
  }
  sprite.survey();
  const auto image = share(std::move(sprite));
  for (const char* filter : {"gaussian:9", "box:19", "disc:15"}) {
    const Job job{image, chain_of({filter}), {}, GetParam()};
    EXPECT_TRUE(matches_reference(job));
    Image result = run(job);
    EXPECT_GE(std::ranges::min(result.samples<float>()), 0) << filter;
    EXPECT_LE(std::ranges::max(result.samples<float>()), 1.0001) << filter;

    result.set_pixel(result.width() - 1, result.height() - 1, {1e6, 0, 0, 1e-12});
    EXPECT_FALSE(compare(*image, job.chain[0], {}, result).passed) << "verify must see it";
  }
}

TEST_P(Accuracy, PicturesOfManyTiles) {
  const Size size = GetParam() == Method::direct  ? Size{300, 40}
                    : GetParam() == Method::tiled ? Size{270, 150}
                                                  : Size{2203, 517};
  for (const std::string& filter :
       {std::string("gaussian:1"), std::string("gaussian:7"), std::string("gaussian:21"), std::string("box:20"),
        std::string("rotate:45,interp=cubic"), random_convolution(11, 11, true)}) {
    EXPECT_TRUE(matches_reference(
        {share(make_picture(size, {3, Depth::u8}, Pattern::shapes)), chain_of({filter}), {}, GetParam()}));
  }
  EXPECT_TRUE(matches_reference(
      {share(make_picture(size, {4, Depth::u16}, Pattern::shapes)), chain_of({"gaussian:10"}), {}, GetParam()}));
}

INSTANTIATE_TEST_SUITE_P(EachMethod, Accuracy, testing::ValuesIn(every_method),
                         [](const auto& method) { return std::string(name(method.param)); });

TEST(BrightPictures, KeepTheirShadowsAndTheirNaNsWhereTheyBelong) {
  for (const Method method : {Method::tiled, Method::strips}) {
    for (const char* filter : {"disc:40,border=black", "box:41", "gaussian:27"}) {
      for (const auto& [odd, channels] : {std::pair{1e9F, 4}, {INFINITY, 1}, {NAN, 3}}) {
        Image night = make_picture({300, 90}, {channels, Depth::f32}, Pattern::noise);
        night.set_pixel(10, 10, {odd, 0, 0, 1});
        night.set_pixel(12, 60, {1e7, 0, 0, 1});
        night.survey();
        const Job job{share(std::move(night)), chain_of({filter}), {}, method};
        EXPECT_GT(plan_for(job).passes.size(), 3U);
        const Image got = premultiplied_floats(run(job));
        const Image wanted = premultiplied_floats(reference(resolve(job.chain[0]), *job.image));
        int wrong = 0;
        for (std::size_t i = 0; i < got.samples<float>().size(); ++i) {
          const float sample = got.samples<float>()[i];
          const float exact = wanted.samples<float>()[i];
          const bool near_a_sun = i / 4 % 300 < 94 && exact > 1.001F;
          wrong += !(std::isnan(exact) ? std::isnan(sample)
                                       : sample == exact || std::abs(sample - exact) < (near_a_sun ? 100 : 1e-4));
        }
        EXPECT_EQ(wrong, 0) << name(method) << ' ' << filter << ' ' << odd;
      }
    }
  }
}

TEST_P(Accuracy, TiesDoNotDrift) {
  for (const Depth depth : {Depth::u8, Depth::u16}) {
    const auto image = share(make_picture({96, 16}, {3, depth}, Pattern::noise));
    const auto mean = [&](const Image& picture) {
      double sum = 0;
      for (int i = 0; i < 96 * 16 * 3; ++i) sum += picture.pixel(i / 3 % 96, i / 3 / 96)[i % 3];
      return sum * full_scale(depth) / (96 * 16 * 3);
    };
    for (const std::string weights : {"1,1", "3;1"}) {
      const Chain chain(64, parse_filter("convolve:border=wrap,weights=" + weights));
      EXPECT_NEAR(mean(run({image, chain, {}, GetParam()})), mean(*image), 0.5) << weights;
    }
  }
}

}  // namespace
}  // namespace clview::test
