// Chains, loading, and what the device's limits change.
#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <thread>

#include "compute/weights/pyramid.hpp"
#include "core/parse/chain_text.hpp"
#include "core/reference/reference.hpp"
#include "harness.hpp"
#include "support/refusal.hpp"

namespace clview::test {
namespace {

using testing::HasSubstr;

bool same_bytes(std::span<const std::byte> a, std::span<const std::byte> b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size()) == 0;
}

TEST(Chains, MatchTheReferenceFilterByFilter) {
  const Chain chain =
      chain_of({"rotate:25", "gaussian:1.5", "rotate:90,canvas=expand", "gray", "convolve:sharpen,border=crop"});
  const auto image = share(make_picture({50, 41}, {3, Depth::u16}, Pattern::noise));
  for (const bool linear : {false, true}) {
    Image expected = reference(resolve(chain[0]), *image, {.linear = linear});
    for (const Filter& filter : std::span(chain).subspan(1))
      expected = reference(resolve(filter), expected, {.linear = linear});
    for (const Method method : every_method) {
      const Image result = run({image, chain, {.linear = linear}, method});
      EXPECT_LT(largest_difference(premultiplied_floats(result), premultiplied_floats(expected)), 1e-3) << name(method);
      EXPECT_TRUE(result.info.gray);
    }
  }
}

// In linear light the middle filter reads and writes floats, which no storing clamps.
TEST(Chains, ClampAnIntegerPictureAfterEveryFilter) {
  const auto image = share(make_picture({150, 21}, {3, Depth::u16}, Pattern::noise));
  const ChainSettings linear{.linear = true};
  for (const char* overshooting :
       {"convolve:sharpen",
        "convolve:weights=1 -4 6 -4 1;-4 16 -24 16 -4;6 -24 36 -24 6;-4 16 -24 16 -4;1 -4 6 -4 1,div=16",
        "convolve:weights=-1 -1 -1 -1 12 -1 -1 -1 -1", "unsharp:1,amount=3", "rotate:9,interp=cubic,border=mirror",
        "resize:1.3"}) {
    const Chain chain = chain_of({"gaussian:0.3", overshooting, "convolve:weights=1 1 1,div=6,bias=32"});
    Image expected = reference(resolve(chain[0]), *image, linear);
    for (const Filter& filter : std::span(chain).subspan(1)) expected = reference(resolve(filter), expected, linear);
    EXPECT_LT(largest_difference(run({image, chain, linear}), expected), 2e-3) << overshooting;
  }
}

TEST(Chains, ThatMoveNoValuesKeepColourUnderAlpha) {
  Chain bypassed = chain_of({"gaussian:3"});
  bypassed[0].bypassed = true;
  for (const Depth depth : {Depth::u8, Depth::u16, Depth::f32}) {
    const auto image = share(make_picture({35, 18}, {4, depth}, Pattern::noise));
    for (const Method method : every_method) {
      for (const Chain& chain :
           {Chain{}, bypassed, chain_of({"rotate:90,canvas=expand", "rotate:-90,canvas=expand"})}) {
        EXPECT_TRUE(same_pixels(run({image, chain, {.linear = true}, method}), *image)) << name(method);
      }
    }
  }
}

TEST(Chains, SpreadAnInfiniteSampleNoFurtherThanItsWindow) {
  Image image = make_picture({70, 60}, {3, Depth::f32}, Pattern::noise);
  image.set_pixel(20, 30, {INFINITY, NAN, 1e30, 1});
  image.survey();
  const auto shared = share(std::move(image));
  for (const Method method : every_method) {
    for (const char* filter : {"box:14", "gaussian:radius=14", "disc:14"}) {
      const Image result = run({shared, chain_of({filter}), {}, method});
      int touched = 0;
      for (int y = 0; y < 60; ++y) {
        for (int x = 0; x < 70; ++x) {
          const Rgba p = result.pixel(x, y);
          if (p[0] <= 1 && p[1] <= 1 && p[2] <= 1) continue;
          ++touched;
          ASSERT_LE(std::max(std::abs(x - 20), std::abs(y - 30)), 14) << name(method) << ' ' << filter;
        }
      }
      EXPECT_GT(touched, 600);
    }
  }
}

TEST(Pyramids, AreUsedOnlyWhereTheirBoundHolds) {
  const auto taps = [](const char* filter) { return std::get<SeparableBlur>(resolve(parse_filter(filter))).taps; };
  const auto scale = [&](const char* filter, double tolerance) {
    return fit_pyramid(taps(filter), tolerance).value_or(Pyramid{}).scale;
  };
  EXPECT_EQ(scale("gaussian:33", 0.9 / 255), 8);
  EXPECT_EQ(scale("gaussian:11", 0.9 / 255), 4);
  EXPECT_EQ(scale("gaussian:3", 0.9 / 255), 1);
  EXPECT_EQ(scale("gaussian:11", 1e-4), 1);
  EXPECT_EQ(scale("gaussian:33,radius=20", 0.9 / 255), 1);
}

TEST(Loading, ARefusedJobLeavesTheLastOneRunning) {
  const auto image = share(make_picture({30, 20}, {3, Depth::u8}, Pattern::noise));
  Pipeline pipeline(shared_session());
  pipeline.load({image, chain_of({"gaussian:1"})});
  const Image before = pipeline.run();
  EXPECT_THAT(refusal([&] { pipeline.load({image, chain_of({"gaussian:2", "box:12,border=crop"})}); }),
              HasSubstr("crop"));
  EXPECT_TRUE(same_bytes(pipeline.run().bytes(), before.bytes()));
}

TEST(Loading, JobsInTurnGiveWhatEachGivesAlone) {
  const auto first = share(make_picture({45, 33}, {3, Depth::u8}, Pattern::noise));
  const auto second = share(make_picture({45, 33}, {4, Depth::u8}, Pattern::noise, 2));
  Pipeline pipeline(shared_session());
  for (const Method method : every_method) {
    for (const auto& image : {first, second, first}) {
      for (const Chain& chain : {chain_of({"box:1", "gaussian:1", "unsharp:7", "box:2"}), chain_of({"gaussian:2"}),
                                 chain_of({"rotate:30,canvas=expand", "convolve:emboss"})}) {
        const Job job{image, chain, {}, method};
        pipeline.load(job);
        pipeline.enqueue();
        EXPECT_TRUE(same_bytes(pipeline.map(), run(job).bytes())) << name(method) << ' ' << to_text(chain);
      }
    }
  }
}

TEST(Loading, InTheBackgroundDoesNotWaitAndEndsWithTheSamePixels) {
  Session session(test_device());
  Pipeline pipeline(session);
  const Job job{share(make_picture({30, 20}, {3, Depth::u8}, Pattern::noise)), chain_of({"rotate:10", "gaussian:1"})};
  EXPECT_FALSE(pipeline.try_load(job));
  while (!pipeline.try_load(job)) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  EXPECT_TRUE(same_bytes(pipeline.run().bytes(), run(job).bytes()));
}

TEST(StageTimes, NameEachFilterThatRan) {
  Chain chain = chain_of({"gaussian:9", "box:1", "gray"});
  chain[1].bypassed = true;
  Pipeline pipeline(shared_session());
  pipeline.load({share(make_picture({64, 64}, {3, Depth::u8}, Pattern::noise)), chain});
  pipeline.enqueue();
  EXPECT_THAT(
      pipeline.stage_times(),
      testing::ElementsAre(testing::FieldsAre(0, "gaussian:9", testing::Each(testing::Gt(0)), testing::Gt(0), 0, false),
                           testing::FieldsAre(2, "gray", testing::_, 0, 0, true)));
}

TEST(Histograms, CountEveryPixelOfTheResultOnce) {
  const auto image = share(make_picture({83, 70}, {3, Depth::u8}, Pattern::noise));
  for (const Method method : every_method) {
    Pipeline pipeline(shared_session());
    pipeline.load({image, chain_of({"box:1"}), {}, method, true});
    pipeline.enqueue();
    const Image result = pipeline.run();
    Histogram expected{};
    for (int i = 0; i < 3 * 83 * 70; ++i)
      ++expected[i % 3][std::lround(255 * result.pixel(i / 3 % 83, i / 3 / 83)[i % 3])];
    EXPECT_EQ(pipeline.survey().value().histogram, expected) << name(method);
  }
}

TEST(Surveys, LeaveOutWhatIsInvisibleOrNotFinite) {
  Image data({131, 70}, rgba(Depth::f32));
  for (int i = 0; i < 131 * 70; ++i) data.set_pixel(i % 131, i / 131, {-40, 1000, 60, i % 2 * 1.0});
  data.set_pixel(1, 0, {NAN, INFINITY, -INFINITY, 1});
  data.set_pixel(2, 0, {-9999, 9999, 0, 0});
  data.survey();
  const auto image = share(std::move(data));
  for (const Method method : every_method) {
    Pipeline pipeline(shared_session());
    pipeline.load({.image = image, .method = method, .histogram = true, .histogram_range = std::nullopt});
    pipeline.enqueue();
    const Survey survey = pipeline.survey().value();
    EXPECT_EQ(survey.extent, (Range{-40, 1000})) << name(method);
    EXPECT_NEAR(survey.mean, 340, 1e-3);
    EXPECT_EQ(survey.histogram[2][25], 131 * 70 - 2);
  }
}

TEST(SmallDevices, RunEveryTiledFilter) {
  const auto image = share(make_picture({45, 40}, {3, Depth::u8}, Pattern::shapes));
  for (const auto& [group, local_memory] : {std::pair{1, 32768}, {24, 32768}, {64, 4096}}) {
    Device device = test_device();
    device.limits.work_group_size = group;
    device.limits.local_memory = local_memory;
    Session session(device);
    for (const char* filter : {"rotate:40,interp=cubic", "gaussian:2", "gaussian:9", "disc:3", "box:18"}) {
      EXPECT_TRUE(matches_reference({image, chain_of({filter}), {}, Method::tiled}, {}, session)) << group;
    }
  }
}

}  // namespace
}  // namespace clview::test
