// Users' own kernels: how arguments are bound, and what is refused.
#include <gmock/gmock.h>

#include <thread>

#include "compute/programs/program.hpp"
#include "core/parse/chain_text.hpp"
#include "custom_file.hpp"
#include "support/refusal.hpp"

namespace clview::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view kernels = R"(#define HERE (int2)(get_global_id(0), get_global_id(1))
kernel void shift(read_only image2d_t in, write_only image2d_t out, sampler_t sampler, int by) {
  write_imagef(out, HERE, read_imagef(in, sampler, convert_float2(HERE + by) + 0.5f));
}
kernel void report(write_only image2d_t dst, unsigned int index, read_only image2d_t src, int cols, int height,
                   float time, constant float* weights, int weights_width,
                   float gain  // 0..4 = 2
) {
  const float exact = get_global_size(0) == cols && get_global_size(1) == height;
  write_imagef(dst, HERE, (float4)(index + time, weights[weights_width] * gain, cols * 100 + height, exact));
}
kernel void alpha_as_red(read_only image2d_t in, write_only image2d_t out) {
  const float4 p = read_imagef(in, HERE);  // not read_imageui
  write_imagef(out, HERE, (float4)(p.w, p.y, p.z, 1));
}
constant sampler_t own = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void own_sampler(read_only image2d_t in, write_only image2d_t out, sampler_t sampler) {
  write_imagef(out, HERE, read_imagef(in, own, (convert_float2(HERE) + 0.5f) / convert_float2(get_image_dim(in))));
}
kernel void times(read_only image2d_t in, write_only image2d_t out, sampler_t sampler, float factor) {
  write_imagef(out, HERE, read_imagef(in, sampler, HERE) * (float4)((float3)factor, 1));
}
__attribute__((reqd_work_group_size(2, 1, 1))) kernel void pairs(write_only image2d_t out) {
  write_imagef(out, HERE, (float4)get_local_size(0));
}
kernel void vector(write_only image2d_t out, float2 centre) {}
kernel void two_inputs(read_only image2d_t a, read_only image2d_t b, write_only image2d_t out) {}
kernel void no_output(read_only image2d_t in) {}
)";

class Custom : public CustomFile {
 protected:
  Job job(const std::string& keys, std::string_view text = kernels) const { return job_for(text, keys); }

  std::string refused(const std::string& keys) const {
    return refusal([&] { run(job(keys)); });
  }
};

TEST_F(Custom, ArgumentsAreBoundByTypeAndName) {
  for (const Method method : every_method) {
    Job reporting = job(",kernel=report,weights=1,2;3,4");
    reporting.method = method;
    Pipeline pipeline(shared_session());
    pipeline.load(reporting);
    EXPECT_EQ(pipeline.run({.clock = {0.5, 7}}).pixel(22, 16), (Rgba{7.5, 6, 2317, 1}));
    const CustomInterface& interface = *pipeline.custom_interface(0);
    EXPECT_TRUE(interface.animated && interface.takes_weights && !interface.takes_sampler);
    ASSERT_EQ(interface.controls.size(), 1);
    EXPECT_EQ(interface.controls[0].slider, (Range{0, 4}));
    EXPECT_EQ(interface.kernel_names.front(), "shift");
  }
  EXPECT_EQ(run(job(",kernel=report,weights=1,2;3,4,gain=3")).pixel(0, 0)[1], 9);
}

TEST_F(Custom, TheSamplerFollowsEveryBorder) {
  for (const std::string border : {"clamp", "mirror", "wrap", "black", "transparent"}) {
    const Image expected = run(
        {image_, chain_of({"convolve:weights=0,0,0,0,0;0,0,0,0,0;0,0,0,0,0;0,0,0,0,0;0,0,0,0,1,border=" + border})});
    EXPECT_LT(largest_difference(run(job(",by=2,border=" + border)), expected), 1e-6) << border;
  }
}

TEST_F(Custom, ItsOwnSamplerAndWholeCoordinatesReadThePixelItself) {
  EXPECT_EQ(largest_difference(run(job(",kernel=own_sampler,border=mirror")), *image_), 0);
  EXPECT_EQ(largest_difference(run(job(",kernel=times,interp=linear")), *image_), 0);
}

TEST_F(Custom, LinearLightKeepsSixteenBitsAndIsClampedAfterEachKernel) {
  image_ = share(make_picture({23, 17}, {3, Depth::u16}, Pattern::noise));
  Job linear = job(",kernel=times");
  linear.settings.linear = true;
  EXPECT_EQ(largest_difference(run(linear), *image_), 0);
  linear.chain = {job(",kernel=times,factor=1e9").chain[0], job(",kernel=times,factor=0.5").chain[0]};
  EXPECT_NEAR(run(linear).pixel(5, 5)[0], 0.7354, 1e-4);
}

TEST_F(Custom, ARequiredWorkGroupIsUsed) {
  image_ = share(make_picture({24, 17}, {3, Depth::f32}, Pattern::noise));
  EXPECT_EQ(run(job(",kernel=pairs")).pixel(23, 16)[0], 2);
  EXPECT_THAT(refused(",kernel=pairs,group=4x4"), HasSubstr("2x1"));
}

// The same kernel, launched in one piece and in the parts that a GPU gets for an awkward size.
TEST_F(Custom, AnAwkwardSizeIsCoveredOnceByAGoodGroupAndWhatIsLeft) {
  Device device = test_device();
  device.kind = DeviceKind::gpu;
  device.platform_name = "another";
  Session session(device);
  Pipeline pipeline(session);
  image_ = share(make_picture({331, 19}, {4, Depth::f32}, Pattern::noise));
  for (const std::string place : {"get_global_id(0)", "get_global_id(1) * width + get_global_id(0)"}) {
    Job doubling = job("", "kernel void k(global float4* pixels, int width) { pixels[" + place + "] *= 2; }");
    pipeline.load(doubling);
    EXPECT_TRUE(same_pixels(pipeline.run(), run(doubling))) << place;
    EXPECT_GE(pipeline.stage_times().at(0).work_group[0], 32);
  }
  EXPECT_EQ(pipeline.run().pixel(330, 18)[1], 2 * image_->pixel(330, 18)[1]);
}

TEST_F(Custom, ThePreviousResultMovesOnWithTheIndexAndStartsAgainWithATake) {
  Pipeline pipeline(shared_session());
  const Job counting = job(",in=previous", R"(kernel void k(global const float4* in, global float4* out) {
    out[get_global_id(0)] = in[get_global_id(0)] + 1; })");
  const auto added = [&](FrameClock clock) {
    pipeline.load(counting);
    return std::round(pipeline.run({.clock = clock}).pixel(3, 3)[0] - image_->pixel(3, 3)[0]);
  };
  EXPECT_EQ(added({.index = 0}), 1);
  EXPECT_EQ(added({.index = 1}), 2);
  EXPECT_EQ(added({.index = 1}), 2);
  EXPECT_EQ(added({.index = 2}), 3);
  EXPECT_EQ(added({.index = 3, .take = 1}), 1);
}

TEST_F(Custom, SeesStraightAlphaBetweenOtherFilters) {
  image_ = share(make_picture({23, 17}, {4, Depth::u16}, Pattern::noise));
  Job mixed = job(",kernel=alpha_as_red");
  mixed.chain.insert(mixed.chain.begin(), parse_filter("box:1"));
  const Rgba blurred = run({image_, {mixed.chain[0]}}).pixel(20, 15);
  mixed.chain.push_back(parse_filter("convolve:identity"));
  EXPECT_THAT(run(mixed).pixel(20, 15),
              testing::Pointwise(testing::DoubleNear(1e-4), Rgba{blurred[3], blurred[1], blurred[2], 1}));
}

TEST_F(Custom, WhatCannotBeBoundIsRefusedByName) {
  EXPECT_THAT(refused(",kernel=vector,centre=1,2,3"), HasSubstr("float2"));
  EXPECT_THAT(refused(",kernel=two_inputs"), AllOf(HasSubstr("image2d_t b"), HasSubstr(",a=SOURCE,b=SOURCE")));
  EXPECT_THAT(refused(",kernel=shift,border=3"), HasSubstr("border cannot be a number"));
  EXPECT_THAT(refused(",kernel=no_output"), HasSubstr("write_only"));
  EXPECT_THAT(refused(",kernel=report"), HasSubstr("weights="));
  EXPECT_THAT(refused(",kernel=shfit"), AllOf(HasSubstr("shfit"), HasSubstr("shift")));
  EXPECT_THAT(refused(",bye=1"), AllOf(HasSubstr("bye"), HasSubstr("takes by")));
  EXPECT_THAT(refused(",by=1.5"), HasSubstr("by=1.5"));
}

TEST_F(Custom, ABackgroundBuildReportsTheUsersLineAndKeepsTheLastKernel) {
  Pipeline pipeline(shared_session());
  pipeline.load(job(",by=0,interp=nearest"));
  const Job broken = job("", "kernel void k(write_only image2d_t out) {\n\n  oops;\n}\n");
  const std::string message = refusal([&] {
    while (!pipeline.try_load(broken)) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  });
  EXPECT_THAT(message, AllOf(HasSubstr("clview_custom_test.cl:3:"), HasSubstr("oops")));
  EXPECT_EQ(largest_difference(pipeline.run(), *image_), 0);
}

TEST(BuildLogs, GetTheLinesThatADriverIgnored) {
  const std::string_view text = "prelude\n#line 1 \"my.cl\"\na\n#line 1 \"two words.h\"\nb\n#line 3 \"my.cl\"\nc\nd\n";
  EXPECT_EQ(with_original_lines("<kernel>:8:3: error\n<kernel>:5:1: note\n<kernel>:1:1: x", text),
            "my.cl:4:3: error\ntwo words.h:1:1: note\n<kernel>:1:1: x");
}

}  // namespace
}  // namespace clview::test
