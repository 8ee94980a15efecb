// Work that is cut up: into bands, for memory, and into short launches, for time.
#include <gmock/gmock.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <numeric>
#include <thread>

#include "compute/run/bands.hpp"
#include "compute/run/pacer.hpp"
#include "core/parse/chain_text.hpp"
#include "core/reference/reference.hpp"
#include "harness.hpp"
#include "system/files/files.hpp"

namespace clview::test {
namespace {

class Bands : public testing::Test {
 protected:
  static Device with_small_bands() {
    Device device = test_device();
    device.limits.band_bytes = 1 << 18;
    return device;
  }
  void SetUp() override {
    if (test_device().kind != DeviceKind::cpu) GTEST_SKIP() << "only a CPU works in bands";
  }
  Session session_{with_small_bands()};
};

// The picture spans several huge pages, so rows that were given back too early would read as zeros.
TEST_F(Bands, GiveWhatOneLaunchGives) {
  const auto image = share(make_picture({300, 3000}, {4, Depth::u8}, Pattern::shapes));
  for (const Chain& chain :
       {chain_of({"rotate:2", "gaussian:2,border=mirror", "unsharp:12,amount=0.5,border=crop", "box:9"}),
        chain_of({"gaussian:20,border=mirror", "disc:9,border=wrap", "rotate:180"})}) {
    const Job job{image, chain, {}, Method::strips};
    ASSERT_GT(schedule_bands(plan_for(job, session_), 1 << 18).size(), 100);
    EXPECT_LE(largest_difference(premultiplied_floats(run(job, {}, session_)), premultiplied_floats(run(job))),
              2.0 / 255);
  }
}

// A square of the transform is taller than a band, and the rows below the band still hold the picture before.
TEST_F(Bands, KeepAnEarlierPicturesNansOutOfATransform) {
  const Size size{200, 700};
  Image poison(size, {3, Depth::f32});
  std::ranges::fill(poison.samples<float>(), NAN);
  poison.survey();
  const Job job{
      share(make_picture(size, {3, Depth::f32}, Pattern::shapes)), chain_of({"box:1", "disc:12"}), {}, Method::strips};
  const Plan plan = plan_for(job, session_);
  ASSERT_EQ(kernel_files(plan).back(), "strips/fft.cl");
  ASSERT_FALSE(schedule_bands(plan, 1 << 18).empty());

  Pipeline pipeline(session_);
  pipeline.load({share(std::move(poison)), chain_of({"box:1", "box:1"}), {}, Method::strips}, {.low_memory = false});
  pipeline.run();
  pipeline.load(job);
  EXPECT_LE(largest_difference(pipeline.run(), run(job)), 1e-4);
}

// Stands in for a device on which each unit takes this long.
std::vector<int> launch_sizes(Pacer& pacer, const Workload& workload, std::chrono::microseconds unit_time) {
  std::vector<int> sizes;
  pacer.begin_run({});
  pacer.run(workload, [&](int first, int end) {
    std::this_thread::sleep_for(unit_time * sizes.emplace_back(end - first));
    return end;
  });
  return sizes;
}

TEST(Pacing, CutsSlowWorkShortAndStartsUnknownWorkSmall) {
  Pacer pacer(shared_session());
  const Workload slow{.key = 1, .units = 600};
  const std::vector<int> sizes = launch_sizes(pacer, slow, std::chrono::milliseconds(2));
  EXPECT_EQ(sizes.front(), 1);
  EXPECT_EQ(std::accumulate(sizes.begin(), sizes.end(), 0), 600);
  EXPECT_THAT(sizes, testing::Each(testing::Le(125)));  // 250 ms
}

TEST(Pacing, GivesWorkThatIsKnownToBeQuickOneLaunch) {
  Pacer pacer(shared_session());
  const Workload quick{.key = 1, .units = 600, .even = false};
  EXPECT_GE(launch_sizes(pacer, quick, {}).size(), 8U);
  pacer.learn(quick, 1);
  EXPECT_THAT(launch_sizes(pacer, quick, {}), testing::ElementsAre(600));
}

// With one compute unit, little work counts as safe, so these are several launches on any device.
class Launches : public testing::Test {
 protected:
  static Device with_one_unit() {
    Device device = test_device();
    device.compute_units = 1;
    return device;
  }

  Job custom(const std::string& text, Size size) const {
    write_file(path_, text);
    return {share(Image(size, rgba(Depth::f32))), chain_of({"custom:" + path_.string()})};
  }
  void TearDown() override { std::filesystem::remove(path_); }

  Session session_{with_one_unit()};
  Pipeline pipeline_{session_};
  std::filesystem::path path_ =
      std::filesystem::path(testing::TempDir()) / fmt::format("{}_clview_launches_test.cl", getpid());
};

TEST_F(Launches, GiveTheSamePixelsHoweverManyThereAre) {
  const bool gpu = test_device().kind == DeviceKind::gpu;
  for (const Method method : every_method) {
    const Size size = method == Method::strips && !gpu ? Size{2000, 1500} : Size{300, 270};
    for (const char* filter : {"disc:6", "gaussian:7"}) {
      pipeline_.load({share(make_picture(size, {3, Depth::f32}, Pattern::noise)), chain_of({filter}), {}, method});
      int reports = 0;
      const Image first = pipeline_.run({.interactive = true, .report = [&](Progress) { ++reports; }});
      EXPECT_TRUE(reports > 1 || filter[0] == 'g') << name(method);
      EXPECT_TRUE(same_pixels(first, pipeline_.run())) << name(method) << ' ' << filter;
      EXPECT_TRUE(compare(*pipeline_.job().image, pipeline_.job().chain[0], {}, first).passed)
          << name(method) << ' ' << filter;
    }
  }
}

TEST_F(Launches, LookLikeOneToAUsersKernel) {
  const Size size{120, 333};
  pipeline_.load(custom(R"(kernel void k(write_only image2d_t out) {
    const int row = get_group_id(1) * get_local_size(1) + get_local_id(1);
    const int height = get_num_groups(1) * get_local_size(1);
    const int rest = get_global_offset(1) + get_global_id(2) + get_work_dim();
    write_imagef(out, (int2)(get_global_id(0), get_global_id(1)), (float4)(row, height, get_global_size(1), rest));
  })",
                        size),
                 {.in_process = true});
  int reports = 0;
  const Image result = pipeline_.run({.report = [&](Progress) { ++reports; }});
  EXPECT_GT(reports, 1);
  for (int y = 0; y < size.height; ++y) ASSERT_EQ(result.pixel(119, y), (Rgba{1.0 * y, 333, 333, 2}));
}

TEST_F(Launches, EndWhenTheRunIsStoppedAndLeaveThePipelineUsable) {
  const Job job = custom(
      "kernel void k(write_only image2d_t out) { write_imagef(out, (int2)(get_global_id(0), get_global_id(1)), "
      "(float4)1); }",
      {500, 500});
  pipeline_.load(job, {.in_process = true});
  std::stop_source stop;
  std::vector<double> shares;
  const auto stop_at_the_second = [&](Progress progress) {
    shares.push_back(progress.share_done);
    if (shares.size() == 2) stop.request_stop();
  };
  EXPECT_THROW(pipeline_.run({.stop = stop.get_token(), .report = stop_at_the_second}), Abandoned);
  EXPECT_THAT(shares, testing::ElementsAre(0, testing::AllOf(testing::Gt(0), testing::Lt(0.5))));
  EXPECT_EQ(pipeline_.run().pixel(499, 499), (Rgba{1, 1, 1, 1}));
}

}  // namespace
}  // namespace clview::test
