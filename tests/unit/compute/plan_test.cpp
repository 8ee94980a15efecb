// What a plan is made of: its passes, and the formats and lifetimes of its surfaces.
#include <gmock/gmock.h>

#include "core/image/channels.hpp"
#include "core/parse/chain_text.hpp"
#include "harness.hpp"
#include "support/refusal.hpp"

namespace clview::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<std::string> default_chain{"rotate:30,border=black", "gaussian:1.5", "convolve:sharpen"};

std::shared_ptr<const Image> picture(PixelFormat format, Size size = {96, 40}) {
  return share(make_picture(size, format, Pattern::noise));
}

std::vector<int> channels_in(const Plan& plan) {
  std::vector<int> channels;
  for (const Surface& surface : plan.surfaces) channels.push_back(surface.storage.format.channels);
  return channels;
}

TEST(Plans, OfTheDefaultChainAreTheOnesInTheManual) {
  Job job{picture({3, Depth::u8}), chain_of(default_chain), {}, Method::tiled};
  DeviceTraits device = shared_session().device();
  device.matrix_units = false;
  EXPECT_THAT(kernel_files(make_plan(job.image->info, job, device, {.rgba_result = true})),
              ElementsAre("direct/resample.cl", "tiled/separable.cl", "tiled/dense_patch.cl"));
  job.method = Method::strips;
  EXPECT_THAT(kernel_files(make_plan(job.image->info, job, device, {.rgba_result = true})),
              ElementsAre("strips/resample.cl", "strips/fixed_blur.cl", "strips/convolve.cl"));
}

// PoCL ignores a division by zero anywhere in its process, so on it only the sanitized build can see one.
TEST(Plans, AreMadeForLinesLongerThanAGpusSmallestTransform) {
  DeviceTraits gpu = shared_session().device();
  gpu.kind = DeviceKind::gpu;
  gpu.limits.local_memory = 48 << 10;
  gpu.limits.busy_pixels = 300000;
  for (const int radius : {127, 128, 129, 256, 512, 1000}) {
    for (const Depth depth : {Depth::u8, Depth::u16}) {
      const Job job{picture({3, depth}), chain_of({fmt::format("gaussian:{}", radius / 3.01)})};
      EXPECT_FALSE(make_plan(job.image->info, job, gpu, {}).passes.empty()) << radius;
    }
  }
}

TEST(Plans, GivePerPixelStepsNoPassOfTheirOwn) {
  for (const Method method : every_method) {
    const std::size_t plain = plan_for({picture({3, Depth::u8}), chain_of(default_chain), {}, method}).passes.size();
    for (std::size_t gray_at = 0; gray_at <= default_chain.size(); ++gray_at) {
      Chain chain = chain_of(default_chain);
      chain.insert(chain.begin() + static_cast<std::ptrdiff_t>(gray_at), parse_filter("gray"));
      const Job job{picture({4, Depth::u16}), chain, {.linear = true, .depth = Depth::u8}, method};
      EXPECT_EQ(plan_for(job).passes.size(), plain) << name(method) << ' ' << to_text(chain);
    }
  }
}

TEST(Plans, DoStepsOnceBeforeAKernelThatReadsEachPixelVeryOften) {
  const Job job{picture({4, Depth::u8}, {20, 9}), chain_of({"disc:9"}), {}, Method::direct};
  EXPECT_THAT(kernel_files(plan_for(job)), ElementsAre("direct/convert.cl", "direct/taps.cl"));
}

TEST(Plans, WithAFusedGrayGiveWhatOneFilterAtATimeGives) {
  for (const Method method : every_method) {
    for (const Chain& chain : {chain_of({"gray", "convolve:outline"}), chain_of({"convolve:outline", "gray"})}) {
      const auto image = picture({3, Depth::u8});
      const Image apart = run({share(run({image, {chain[0]}, {}, method})), {chain[1]}, {}, method});
      EXPECT_TRUE(same_pixels(run({image, chain, {}, method}), apart)) << name(method) << ' ' << to_text(chain);
    }
  }
}

TEST(Plans, KeepGreyInOneChannelWhereTheDeviceHasSuchImages) {
  Job job{picture({1, Depth::u16}), chain_of(default_chain), {}, Method::strips};
  EXPECT_THAT(channels_in(plan_for(job)), Each(1));
  EXPECT_THAT(channels_in(plan_for(job, shared_session(), {.rgba_result = true})), ElementsAre(1, 1, 1, 4));
  EXPECT_EQ(run(job).format(), (PixelFormat{1, Depth::u16}));

  job.method = Method::tiled;
  DeviceTraits device = test_device();
  device.gray_formats = {{{1, Depth::u16}}};
  EXPECT_THAT(channels_in(make_plan(job.image->info, job, device)), Each(1));
  Device colour_only = test_device();
  colour_only.gray_formats.emplace();
  Session session(colour_only);
  EXPECT_THAT(channels_in(plan_for(job, session)), Each(4));
  const Image widened = run(job, {}, session);
  EXPECT_TRUE(widened.info.gray);
  EXPECT_LE(largest_difference(widened, run(job)), 1e-4);
}

TEST(Plans, ForATextureGiveTheSamePixelsInFourChannels) {
  for (const Method method : every_method) {
    for (const int channels : {1, 2, 3}) {
      const Job job{picture({channels, Depth::u8}), chain_of(default_chain), {}, method};
      const Image result = run(job, {.rgba_result = true});
      EXPECT_EQ(result.format().channels, 4);
      EXPECT_TRUE(same_pixels(result, run(job))) << name(method) << ' ' << channels;
    }
  }
}

TEST(Plans, NameEachSurfacesLifetimeAndEachPasssInputs) {
  const Plan plan = plan_for({picture({3, Depth::u8}), chain_of({"box:1", "unsharp:20"}), {}, Method::direct, true});
  EXPECT_EQ(plan.surfaces[0].lifetime, Lifetime::external);
  EXPECT_EQ(plan.surfaces[plan.passes[0].target].lifetime, Lifetime::transient);
  EXPECT_EQ(plan.surfaces[plan.result].lifetime, Lifetime::external);
  EXPECT_EQ(plan.surfaces[plan.counts.value()].lifetime, Lifetime::persistent);
  EXPECT_THAT(plan.passes[3].inputs, ElementsAre(plan.passes[2].target, plan.passes[1].target));
}

// A surface with room to spare must end where its picture does, not where its image does.
TEST(ElasticSurfaces, GiveThePixelsOfExactOnes) {
  for (const Method method : every_method) {
    Pipeline pipeline(shared_session());
    for (const char* border : {"clamp", "mirror", "wrap", "black", "transparent"}) {
      for (const int angle : {45, 80, 10}) {
        const Job job{picture({3, Depth::u16}, {40, 21}),
                      chain_of({fmt::format("rotate:{},canvas=expand,border=mirror", angle),
                                fmt::format("unsharp:1,border={}", border), fmt::format("box:1,border={}", border)}),
                      {},
                      method};
        pipeline.load(job, {.spare_room = true});
        EXPECT_LE(largest_difference(pipeline.run(), run(job)), 1e-4) << name(method) << ' ' << to_text(job.chain);
      }
    }
  }
}

class PastTheImageLimit : public testing::Test {
 protected:
  static Device small_gpu() {
    Device device = test_device();
    device.kind = DeviceKind::gpu;
    device.limits.image_width = 64;
    device.limits.allocation = 1 << 20;
    return device;
  }
  Session session_{small_gpu()};
};

TEST_F(PastTheImageLimit, AGpuRunsItsOwnKernelsOnBuffers) {
  EXPECT_EQ(plan_for({picture({3, Depth::u8}, {64, 9})}, session_).memory, Memory::image);
  int turn = 0;
  for (const char* filter : {"rotate:20,border=wrap", "gaussian:2,border=mirror", "gaussian:9,border=transparent",
                             "convolve:emboss,border=black", "unsharp:1", "gray"}) {
    for (const Depth depth : {Depth::u8, Depth::u16, Depth::f32}) {
      const Job job{picture({++turn % 4 + 1, depth}, {65, 19}), chain_of({filter})};
      const Plan plan = plan_for(job, session_);
      EXPECT_EQ(std::pair(plan.method, plan.memory), std::pair(Method::tiled, Memory::buffer));
      EXPECT_TRUE(matches_reference(job, {.specialise = true}, session_));
    }
  }
}

TEST_F(PastTheImageLimit, WhatCannotRunNamesTheLimit) {
  const auto refused = [&](Size size, Method method, const DeviceTraits& device) {
    return refusal([&] { make_plan({.size = size, .opaque = true}, {.method = method}, device); });
  };
  DeviceTraits device = small_gpu();
  EXPECT_THAT(refused({65, 9}, Method::direct, device), HasSubstr("limit of 64x"));
  EXPECT_THAT(refused({1000, 1000}, Method::automatic, device), HasSubstr("limit of 1 MB"));
  device.limits.long_loops = false;
  EXPECT_THAT(refused({9, 9}, Method::strips, device), HasSubstr("long loops"));
}

}  // namespace
}  // namespace clview::test
