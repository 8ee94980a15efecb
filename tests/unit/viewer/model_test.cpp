#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

#include "core/filters/filter_table.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/weights_text.hpp"
#include "core/statistics.hpp"
#include "system/error.hpp"
#include "system/files/files.hpp"
#include "viewer/document/apply_command.hpp"
#include "viewer/document/history.hpp"
#include "viewer/document/recipe.hpp"
#include "viewer/services/file_watcher.hpp"
#include "viewer/timing/frame_summary.hpp"
#include "viewer/timing/meter.hpp"
#include "viewer/view/viewport.hpp"

namespace clview::viewer {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

TEST(FrameTally, AgreesWithSortingEveryTime) {
  std::mt19937 random(1);
  std::lognormal_distribution<double> milliseconds(3, 2);
  FrameTally tally;
  std::vector<double> times;
  for (int count = 1; count <= 300; ++count) {
    times.push_back(recorded_ms(milliseconds(random)));
    tally.add(times.back());
    std::ranges::sort(times);
    const FrameSummary summary = tally.summary();
    ASSERT_EQ(summary.p50_ms, percentile(times, 50));
    ASSERT_EQ(summary.p95_ms, percentile(times, 95));
    ASSERT_EQ(summary.p99_ms, percentile(times, 99));
    ASSERT_EQ(summary.max_ms, times.back());
  }
}

TEST(FrameTally, LongTimesKeepFiveDigitsSoThatMemoryIsBounded) {
  EXPECT_DOUBLE_EQ(recorded_ms(16.66666), 16.667);
  EXPECT_DOUBLE_EQ(recorded_ms(123.4567), 123.46);
  EXPECT_DOUBLE_EQ(recorded_ms(1234567), 1234600);
}

void add_frames(Meter& meter, int count, const std::function<double(int)>& ms) {
  for (int frame = 0; frame < count; ++frame)
    meter.add({{.frame_ms = ms(frame)}, {"tiled", "host-copy", fmt::format("rotate:{} | gray", frame)}});
  meter.refresh();
}

TEST(Meter, SetsOnlyTheFramesAfterAChangeAgainstTheBaseline) {
  Meter meter;
  add_frames(meter, 1000, [](int frame) { return frame < 500 ? 99 : 10; });
  meter.pin_baseline();
  meter.note_change();
  add_frames(meter, 1, [](int) { return 4; });
  const std::optional<double> none;
  EXPECT_THAT(meter.baseline()->ms, testing::ElementsAre(10, 10, 10, 10, 0));
  EXPECT_EQ(meter.baseline()->setting.chain, "rotate | gray");
  EXPECT_THAT(meter.reading().ms, testing::ElementsAre(none, none, none, 4, 0));
  EXPECT_THAT(meter.ratios(), testing::Each(none));
}

TEST(Meter, ABaselineOfOneFrameGrowsUntilItIsSteady) {
  Meter meter;
  add_frames(meter, 1, [](int) { return 99; });
  meter.pin_baseline();
  add_frames(meter, 1000, [](int frame) { return frame < 200 ? 10 : 5; });
  EXPECT_EQ(meter.baseline()->ms.front(), 10);
}

TEST(Meter, CallsNoiseNoChange) {
  Meter meter;
  add_frames(meter, 300, [](int frame) { return frame % 90 == 7 ? 40 : 10 + frame % 7; });
  meter.pin_baseline();
  meter.note_change();
  add_frames(meter, 300, [](int frame) { return 10.3 + (frame + 3) % 7; });
  EXPECT_THAT(std::span(meter.ratios()).first(4), testing::Each(1));
  add_frames(meter, 300, [](int frame) { return 5 + frame % 7 / 2.0; });
  EXPECT_EQ(meter.ratios().front(), 0.5);
}

TEST(Settings, LeaveOutOnlyTheFirstRotatesAngle) {
  EXPECT_EQ(without_spin("rotate:-1.5,border=black | gray"), "rotate:border=black | gray");
  EXPECT_EQ(without_spin("gray | rotate:3 | rotate:4"), "gray | rotate | rotate:4");
  EXPECT_EQ(without_spin("rotate:interp=cubic"), "rotate:interp=cubic");
  EXPECT_EQ(without_spin("motion:5,angle=3"), "motion:5,angle=3");
}

TEST(History, StepsThroughCommitsButNotAmendments) {
  History<int> history(1);
  history.present = 2;
  history.present = 3;
  EXPECT_TRUE(history.commit());
  history.amend([](int& value) { value += 10; });
  EXPECT_FALSE(history.commit());
  history.undo();
  EXPECT_EQ(history.present, 1);
  EXPECT_FALSE(history.can_undo());
  history.redo();
  EXPECT_EQ(history.present, 13);

  history.undo();
  history.present = 7;
  history.redo();
  EXPECT_EQ(history.present, 7);
}

TEST(Viewport, ZoomKeepsThePixelUnderTheCursor) {
  const Size picture{300, 200};
  const Point cursor{611, 207};
  Viewport viewport;
  viewport.frame({100, 0, 900, 700}, picture);
  const auto before = viewport.pixel_at(cursor, picture).value();
  for (const double zoom : {5.0, 17.0, 100.0}) {
    viewport.zoom_to(zoom, cursor);
    EXPECT_NEAR(viewport.pixel_at(cursor, picture)->x, before.x, 1);
    EXPECT_NEAR(viewport.pixel_at(cursor, picture)->y, before.y, 1);
  }
}

TEST(Viewport, ThePictureCannotBeLostAndAnEmptyAreaIsSafe) {
  Viewport viewport;
  viewport.frame({0, 0, 0, 0}, {65535, 1});
  EXPECT_GT(viewport.zoom(), 0);
  viewport.frame({0, 0, 800, 600}, {100, 100});
  viewport.pan({1e9, -1e9});
  EXPECT_LT(viewport.place({100, 100}).left, 800);
  EXPECT_GT(viewport.place({100, 100}).bottom(), 0);
}

TEST(Recipe, TurningWrapsAndAddsARotateOnlyIfThereIsNone) {
  Chain chain = parse_chain("gray");
  ensure_rotate(chain);
  turn(chain, 179.9);
  chain.front().bypassed = true;
  ensure_rotate(chain);
  turn(chain, 0.2);
  EXPECT_EQ(to_text(chain), "rotate:-179.9 | gray");
}

TEST(Recipe, ThePresetsComeRoundAndDropTheOldDiv) {
  Chain chain = parse_chain("convolve:weights=1,2,div=9,border=wrap");
  std::set<std::string> seen;
  for (std::size_t step = 0; step <= convolution_presets().size(); ++step) {
    next_preset(chain);
    seen.insert(to_text(chain));
  }
  EXPECT_EQ(seen.size(), convolution_presets().size());
  EXPECT_EQ(to_text(chain), "convolve:identity,border=wrap");
}

TEST(Recipe, ResizingKeepsEachWeightOverItsPixel) {
  const Weights weights = parse_weights("1 2 3; 4 5 6; 7 8 9");
  EXPECT_EQ(resized(weights, 4, 1), parse_weights("4 5 6 0"));
  EXPECT_EQ(resized(resized(weights, 8, 7), 3, 3), weights);
}

TEST(Recipe, AFullChainRefusesMore) {
  Chain chain(max_filters, Filter{.name = "gray"});
  EXPECT_THROW(ensure_rotate(chain), Error);
  EXPECT_EQ(chain.size(), max_filters);
}

TEST(CommandLine, QuotesWhatAShellWouldRead) {
  Job job{.chain = parse_chain("gray\nconvolve:weights=1;2"), .method = Method::tiled};
  job.chain.front().bypassed = true;
  EXPECT_EQ(apply_command(job, "-it's $5.png", "out.png"),
            R"(clview apply './-it'\''s $5.png' -o out.png --method tiled -f 'convolve:weights=1;2')");
}

class WithFile : public testing::Test {
 protected:
  void TearDown() override { fs::remove(file); }

  fs::path file = fs::path(testing::TempDir()) / fmt::format("clview-{}.cl", std::random_device{}());
};

TEST_F(WithFile, AReloadKeepsSlidersWithinTheirNewRanges) {
  write_file(file, "kernel void k(\nfloat a, // 0..1\nint b // 0..3\n) {}");
  Filter filter = parse_filter("custom:" + file.string() + ",a=5,b=2");
  reload(filter);
  EXPECT_EQ(to_text(filter), "custom:" + file.string() + ",a=1,b=2");

  filter.values["a"] = 1000.0;
  reload(filter);
  EXPECT_EQ(to_text(filter), "custom:" + file.string() + ",a=1000,b=2") << "the range has not changed";
}

TEST_F(WithFile, EditingAWeightsFileKeepsItsDivAndBias) {
  Filter filter{.name = "convolve", .values = {{"file", file.string()}}};
  filter.file_weights = ConvolutionWeights{.grids = {parse_weights("1 1")}, .div = 4, .bias = 8};
  set_weights(filter, parse_weights("1 2"));
  EXPECT_EQ(to_text(filter), "convolve:weights=1,2,div=4,bias=8");
}

TEST_F(WithFile, TheWatcherReportsASaveOnceItKeepsStillAndWaitsForAMissingFile) {
  write_file(file, "one");
  fs::last_write_time(file, fs::file_time_type::clock::now() - 1h);
  Clock::time_point now;
  FileWatcher watcher(now);
  const auto changed = [&] { return !watcher.poll({file}, now += 50ms).empty(); };
  EXPECT_FALSE(changed() || changed());

  fs::remove(file);
  EXPECT_FALSE(changed() || changed());
  write_file(file, "two");
  EXPECT_FALSE(changed());
  EXPECT_TRUE(changed());
  EXPECT_FALSE(changed() || changed());
}

}  // namespace
}  // namespace clview::viewer
