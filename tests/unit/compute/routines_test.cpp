// Each routine is reached, and gives the right picture. The suites named Tiny also run under Oclgrind.
#include <gmock/gmock.h>

#include <set>

#include "accuracy_cases.hpp"
#include "compute/programs/source.hpp"
#include "core/filters/filter_table.hpp"

namespace clview::test {
namespace {

TEST(Fourier, SumsLargeFootprintsOverManySquares) {
  const bool gpu = test_device().kind == DeviceKind::gpu;
  for (const int channels : {1, 4}) {
    for (const std::string& filter : {std::string("disc:30,border=mirror"), random_convolution(101, 64, true),
                                      std::string("motion:255,angle=50")}) {
      if (!gpu && (channels == 1) == filter.starts_with("disc")) continue;  // each takes a CPU seconds
      const Job job{
          share(make_picture(gpu ? Size{2100, 1500} : Size{450, 190}, {channels, Depth::u16}, Pattern::shapes)),
          chain_of({filter}),
          {},
          Method::tiled};
      EXPECT_THAT(kernel_files(plan_for(job)), testing::Contains("tiled/fft.cl"));
      EXPECT_TRUE(matches_reference(job));
    }
  }
}

TEST(TinyPictures, TakeSmallFootprintsOnAGpusBuffers) {
  Device device = test_device();
  const bool real =
      std::exchange(device.kind, DeviceKind::gpu) == DeviceKind::gpu && !device.name.starts_with("Oclgrind");
  Session session(device);
  unsigned turn = 0;
  for (const std::string& filter :
       {random_convolution(3, 3, true), random_convolution(5, 5, false), std::string("gaussian:0.6"),
        std::string("erode:1"), std::string("dilate:2,shape=disc")}) {
    for (int round = 0; round < (real ? 6 : 1); ++round, ++turn) {
      const Job job{
          share(make_picture({turn % 7 == 5 ? 23 : 24, 29}, {turn % 2 == 0 ? 3 : 1, depths[turn % 3]}, Pattern::noise)),
          chain_of({filter + ",border=" + borders[turn % 5]}),
          {},
          Method::tiled};
      if (filter.starts_with("gaussian") && turn % 6 == 0) continue;  // colour bytes have a quicker kernel
      EXPECT_THAT(kernel_files(plan_for(job, session)), testing::ElementsAre("tiled/flat.cl"));
      EXPECT_TRUE(matches_reference(job, {}, session));
    }
  }
}

TEST(FlatBlur, ServesEveryDepthBorderAndShape) {
  if (!test_device().has_clang_vectors) GTEST_SKIP() << "the device's compiler cannot build it";
  const auto check = [](const std::string& filter, Size size, PixelFormat format) {
    const Job job{share(make_picture(size, format, Pattern::noise)), chain_of({filter}), {}, Method::strips};
    EXPECT_THAT(kernel_files(plan_for(job)), testing::ElementsAre("strips/flat_blur.cl")) << filter;
    EXPECT_TRUE(matches_reference(job));
  };
  // These factor, and are neither symmetric nor a mean.
  const std::string uneven =
      "convolve:weights=1 -2 3 5 -1 2;2 -4 6 10 -2 4;-1 2 -3 -5 1 -2;3 -6 9 15 -3 6;1 -2 3 5 -1 2,div=32,bias=20";
  for (const int channels : {1, 3}) {
    // The widest is several tiles across.
    for (const Size size : {Size{1, 1}, Size{3, 50}, Size{97, 2}, Size{7001, 11}}) {
      for (const std::string border : std::span(borders).first(5)) {
        for (const Depth depth : depths) check(uneven + ",border=" + border, size, {channels, depth});
        check(fmt::format("gaussian:4,radius={},border={}", 4 + 4 * channels, border), size, {channels, Depth::f32});
      }
    }
    check("box:3,border=crop", {131, 29}, {channels, Depth::u16});
  }
}

TEST(MatrixUnits, GiveThePictureOfThePortableKernels) {
  Device portable = test_device();
  if (!std::exchange(portable.matrix_units, false)) GTEST_SKIP() << "the device has none";
  Session session(portable);
  for (const int channels : {1, 2, 3, 4}) {
    for (const std::string& filter :
         {std::string("gaussian:3.6"), std::string("box:24,border=black"), std::string("disc:9,border=crop"),
          std::string("unsharp:3,amount=0.7"), random_convolution(15, 8, false), random_convolution(35, 33, false)}) {
      const Job job{share(make_picture({150, 139}, {channels, Depth::u8}, Pattern::shapes)),
                    chain_of({filter}),
                    {},
                    Method::tiled};
      EXPECT_THAT(kernel_files(plan_for(job)), testing::ElementsAre("tiled/matrix.cl")) << filter;
      EXPECT_TRUE(matches_reference(job, {.specialise = channels == 3}));
      EXPECT_TRUE(matches_reference(job, {}, session));
    }
  }
}

TEST(Specialised, GiveThePixelsOfTheGeneralKernels) {
  const auto image = share(make_picture({97, 75}, {3, Depth::u8}, Pattern::noise));
  std::vector<std::string> filters{"rotate:20,interp=cubic", "gaussian:3", random_convolution(5, 6, true),
                                   "box:20,border=transparent"};
  // A GPU compiles quickly.
  if (test_device().kind == DeviceKind::gpu) {
    filters.insert(filters.end(), {"rotate:20", "gaussian:0.6", "gaussian:5", "gaussian:30,border=black", "unsharp:2",
                                   "motion:15,angle=40", "disc:30", "convolve:sharpen",
                                   random_convolution(15, 15, false), random_convolution(131, 131, false)});
  }
  for (const std::string& filter : filters) {
    const Job job{image, chain_of({filter}), {}, Method::tiled};
    EXPECT_TRUE(matches_reference(job, {.specialise = true}));
    EXPECT_EQ(largest_difference(run(job, {.specialise = true}), run(job, {})), 0) << filter.substr(0, 40);
  }
}

TEST(SmallPictures, TakeTheirOwnShapesAndFewerLaunchesOnAGpu) {
  const Size size{37, 70};
  for (const bool thumbnail : {true, false}) {
    Device device = test_device();
    device.limits.busy_pixels = size.pixels() * (thumbnail ? 4 : 2);
    Session session(device);
    const auto opaque = share(make_picture(size, {3, Depth::u8}, Pattern::shapes));
    const auto deep = share(make_picture(size, {4, Depth::f32}, Pattern::noise));
    for (const std::string& filter :
         {std::string("gaussian:1,border=mirror"), std::string("gaussian:11,border=black"), std::string("box:20"),
          std::string("rotate:20,interp=cubic"), std::string("convolve:sharpen"), random_convolution(7, 6, true),
          random_convolution(19, 36, false)}) {
      const Job job{opaque, chain_of({filter}), {}, Method::tiled};
      EXPECT_TRUE(matches_reference(job, {}, session));
      EXPECT_TRUE(matches_reference({deep, job.chain, {}, Method::tiled}, {}, session));
      if (thumbnail) {
        EXPECT_EQ(plan_for(job, session).passes.size(), 1U) << filter;
      }
      if (device.kind == DeviceKind::gpu || filter.starts_with("gaussian:11")) {
        EXPECT_EQ(largest_difference(run(job, {.specialise = true}, session), run(job, {}, session)), 0) << filter;
      }
    }
  }
}

TEST(TinyPictures, ReachEveryKernel) {
  struct Case {
    Filter filter;
    bool opaque = true;
    Size size{19, 7};
    bool strips_only = false;
  };
  const std::vector<Case> cases{{parse_filter("rotate:30,interp=cubic,border=mirror"), false},
                                {parse_filter("rotate:100")},
                                {parse_filter("gaussian:1.5,border=wrap"), false},
                                {parse_filter("gaussian:7")},
                                {parse_filter("box:17,border=black"), false},
                                {parse_filter(random_convolution(3, 2, true))},
                                {parse_filter("gray")},
                                {parse_filter("crop:5x3")},
                                {parse_filter("flip")},
                                {parse_filter("resize:0.6"), false},
                                {parse_filter("median:1,border=reflect101")},
                                {parse_filter("median:8"), false, {2, 2}},
                                {parse_filter("erode:4")},
                                {parse_filter("dilate:2,shape=disc"), false},
                                {parse_filter("levels:auto")},
                                {parse_filter("threshold")},
                                {parse_filter("diamond:2"), false},
                                {parse_filter("disc:3")},
                                {parse_filter("motion:31,angle=45"), false},
                                {parse_filter(random_convolution(17, 2, true)), false},
                                {per_channel_convolution(ChannelModel::ycbcr, 1)},
                                {parse_filter(random_convolution(31, 31, false)), true, {32, 30}, true},
                                {parse_filter("rotate:2,interp=cubic"), true, {40, 36}, true},
                                {parse_filter("gaussian:1,border=mirror"), true, {90, 3}, true},
                                {parse_filter("unsharp:8,amount=9"), true, {17, 3}}};
  std::set<std::string_view> used;
  for (const Method method : every_method) {
    for (const Case& each : cases) {
      if (each.strips_only && method != Method::strips) continue;
      const auto image = share(make_picture(each.size, {each.opaque ? 3 : 4, Depth::u8}, Pattern::noise));
      const Job job{image, {each.filter}, {}, method, &each == cases.data()};
      EXPECT_TRUE(matches_reference(job));
      for (const std::string_view file : kernel_files(plan_for(job))) used.insert(file);
    }
  }
  for (const Method method : every_method) {
    const Job job{share(with_gamma(make_picture({19, 7}, {4, Depth::u8}, Pattern::noise), {1.8})),
                  chain_of({"box:1"}),
                  {.linear = true},
                  method};
    EXPECT_TRUE(matches_reference(job));
    for (const std::string_view file : kernel_files(plan_for(job))) used.insert(file);
  }
  for (const std::string_view file : kernel_file_names()) {
    // These are for some devices or large pictures only, and have tests of their own.
    const bool apart =
        file.starts_with("custom/") || file == "tiled/matrix.cl" || file == "tiled/fft.cl" || file.contains("/flat");
    EXPECT_TRUE(!file.ends_with(".cl") || apart || used.contains(file)) << "no case here reaches " << file;
  }
  for (const FilterInfo& info : filter_table()) {
    const auto uses_it = [&](const Case& each) { return each.filter.name == info.name; };
    EXPECT_TRUE(info.name == "custom" || std::ranges::any_of(cases, uses_it)) << "no case here has " << info.name;
  }
}

}  // namespace
}  // namespace clview::test
