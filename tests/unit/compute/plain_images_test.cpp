// What makes users' kernels quick on a CPU must not change their pictures.
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <random>

#include "compute/custom/binding.hpp"
#include "compute/custom/plain_images.hpp"
#include "compute/programs/program_cache.hpp"
#include "core/custom/short_loops.hpp"
#include "core/filters/resolve.hpp"
#include "custom_file.hpp"

namespace clview::test {
namespace {

class PlainImages : public CustomFile {
 protected:
  static CustomKernel kernel_of(const Job& job) { return std::get<CustomKernel>(resolve(job.chain[0])); }

  // Or the job would quietly get the driver's images, and agree with them.
  static void expect_to_build(const Job& job, Depth depth) {
    if (!can_have_plain_images(shared_session().device())) return;
    EXPECT_NO_THROW(shared_session().programs().get(with_plain_images(custom_program(kernel_of(job), true), depth)));
  }

  // The compiler may fuse an inlined read with what follows, which can tip a tie.
  static void expect_the_drivers_pixels(const Job& job) {
    Job direct = job;
    direct.method = Method::direct;
    EXPECT_LE(largest_difference(run(job), run(direct)), 1.01 / full_scale(job.image->depth()));
  }

  std::size_t unrolled(const std::string& body, const std::string& before = "", const std::string& keys = "") const {
    const std::string text = before + "\nkernel void k(write_only image2d_t out, int n) {" + body + "}";
    return short_loops(kernel_of(job_for(text, keys))).size();
  }
};

TEST_F(PlainImages, ReadAsTheDriversDo) {
  constexpr std::string_view reads = R"(
constant sampler_t tiles = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
constant sampler_t mirrors = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;
kernel void reads(read_only image2d_t in, write_only image2d_t out, sampler_t sampler) {
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 at = convert_float2(p);
  float4 sum = 0;
  for (int x = -1; x <= 1; ++x) sum += read_imagef(in, sampler, at + (float2)(x + 0.5f, 0.5f)) / 3;
  const float4 ways[] = {read_imagef(in, sampler, at * 1.25f - 2.0f), read_imagef(in, tiles, at / 8 - 1.01f),
                         read_imagef(in, sampler, p - 3) * 1.5f - 0.25f, read_imagef(in, mirrors, at / 8 - 0.75f), sum};
  const bool knows = get_image_channel_order(in) == CLK_RGBA && get_image_channel_data_type(in) == CLK_UNORM_INT8;
  write_imagef(out, p, knows ? ways[(p.x + p.y) % 5] : 1 - ways[(p.x + p.y) % 5]);
})";
  for (const auto& [keys, depth] :
       {std::pair{"", Depth::u8}, {",border=black", Depth::u16}, {",border=reflect101,interp=nearest", Depth::u8}}) {
    SCOPED_TRACE(keys);
    image_ = share(make_picture({23, 17}, {4, depth}, Pattern::noise));
    expect_to_build(job_for(reads, keys), depth);
    expect_the_drivers_pixels(job_for(reads, keys));
  }
}

TEST_F(PlainImages, GiveWayToTheDriversForWhatTheyLack) {
  image_ = share(make_picture({23, 17}, {4, Depth::u8}, Pattern::noise));
  const Job job = job_for(R"(
float4 unused(read_only image3d_t volume) { return read_imagef(volume, (int4)0); }
kernel void copy(read_only image2d_t in, write_only image2d_t out) {
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(out, p, read_imagef(in, p));
})");
  EXPECT_TRUE(same_pixels(run(job), *image_));
}

// How many floats lie between them.
double ulps_apart(float a, float b) {
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) && std::isnan(b) ? 0 : HUGE_VAL;
  return std::abs(1.0 * std::bit_cast<std::uint32_t>(a) - std::bit_cast<std::uint32_t>(b));
}

TEST_F(PlainImages, MathIsWithinAnUlpOfTheHosts) {
  if (!can_have_plain_images(shared_session().device())) GTEST_SKIP() << "the driver's own functions run";
  const std::vector<std::pair<std::string, double (*)(double, double)>> functions{
      {"exp(x)", [](double x, double) { return std::exp(x); }},
      {"native_exp2(x)", [](double x, double) { return std::exp2(x); }},
      {"log(x)", [](double x, double) { return std::log(x); }},
      {"log2((float2)(x, y)).x", [](double x, double) { return std::log2(x); }},
      {"log10((float3)(y, 1, x)).z", [](double x, double) { return std::log10(x); }},
      {"sin(x)", [](double x, double) { return std::sin(x); }},
      {"cos(x)", [](double x, double) { return std::cos(x); }},
      {"pow(x, y)", [](double x, double y) { return std::pow(x, y); }},
      {"powr(fabs(x), 2.2f)", [](double x, double) { return std::pow(std::abs(x), double{2.2F}); }},
      {"atan2(x, y)", [](double x, double y) { return std::atan2(x, y); }},
      {"floor(x)", [](double x, double) { return std::floor(x); }},
      {"rint(x)", [](double x, double) { return std::rint(x); }}};
  std::string text = R"(kernel void math(read_only image2d_t in, write_only image2d_t out, int which) {
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float x = read_imagef(in, p).x, y = read_imagef(in, p).y;)";
  for (std::size_t i = 0; i < functions.size(); ++i)
    text += fmt::format("if (which == {}) write_imagef(out, p, (float4)({}, 0, 0, 1));\n", i, functions[i].first);
  text += "}";

  constexpr float infinity = std::numeric_limits<float>::infinity();
  std::vector<float> values{0, 1, 2, 3, 0.5F, 2.5F, 88.7F, 100, 104, 1e-42F, 3.1415927F, 999999, 1e7F, 3e38F, infinity};
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  while (values.size() < 60) values.push_back(std::exp2(std::uniform_real_distribution<float>(-12, 12)(random)));
  for (std::size_t i = 0; i < 60; ++i) values.push_back(-values[i]);
  values.push_back(std::numeric_limits<float>::quiet_NaN());
  const int side = static_cast<int>(values.size());
  Image pairs({side, side}, rgba(Depth::f32));
  for (int i = 0; i < side * side; ++i) pairs.set_pixel(i % side, i / side, {values[i % side], values[i / side], 0, 1});
  image_ = share(std::move(pairs));

  expect_to_build(job_for(text), Depth::f32);
  for (std::size_t which = 0; which < functions.size(); ++which) {
    const Image result = run(job_for(text, fmt::format(",which={}", which)), {.in_process = true});
    for (int i = 0; i < side * side; ++i) {
      const auto& [name, function] = functions[which];
      const float x = values[i % side];
      const float y = values[i / side];
      const auto got = static_cast<float>(result.pixel(i % side, i / side)[0]);
      ASSERT_LE(ulps_apart(got, static_cast<float>(function(x, y))), 1)
          << name << " of " << x << ", " << y << ": " << got;
    }
  }
}

TEST_F(PlainImages, OnlyLoopsThatArePlainlyShortAreUnrolled) {
  const auto square = [](const std::string& radius) {
    return fmt::format("for (int y = -{0}; y <= {0}; y++) for (int x = -{0}; x <= {0}; ++x) {{ n += x; }}", radius);
  };
  EXPECT_EQ(unrolled(square("3")), 2);
  EXPECT_EQ(unrolled(square("4")), 1) << "81 copies are too many";
  EXPECT_EQ(unrolled(square("50")), 0);
  EXPECT_EQ(unrolled(square("n")), 0);
  EXPECT_EQ(unrolled(square("3") + square("3")), 4);
  EXPECT_EQ(unrolled("const int r = 1;" + square("r")), 2);
  EXPECT_EQ(unrolled("const int r = 1 << 20;" + square("r")), 0);
  EXPECT_EQ(unrolled(square("R"), "#define R 2"), 2);
  EXPECT_EQ(unrolled(square("R"), "#ifndef R\n#define R 2\n#endif", ",define.R=900"), 0);
  EXPECT_EQ(unrolled("for (int i = 0; i < 4 * 1000; ++i) n += i; for (;;) {} for"), 0);
  EXPECT_EQ(unrolled("\n#pragma unroll 2\n" + square("1")), 0);
}

}  // namespace
}  // namespace clview::test
