// The window's side and the worker's thread, with no device behind them.
#include "viewer/worker/engine.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <semaphore>

#include "core/parse/chain_text.hpp"
#include "system/error.hpp"

namespace clview::viewer {
namespace {

using namespace std::chrono_literals;
using Kind = Outcome::Kind;

constexpr auto patience = 60s;

struct Observed {
  std::counting_semaphore<> endless_runs{0};
  std::counting_semaphore<> wakes{0};
  std::counting_semaphore<> tidyings{0};
};

// A chain that starts with `box` runs until it is abandoned. Any other ends at once.
class FakeRunner final : public OrderTaker {
 public:
  explicit FakeRunner(Observed& observed) : observed_(observed) {}

  Outcome carry_out(const Order& order, const std::stop_token& stop,
                    const std::function<void(Activity)>& report) override {
    if (order.job.chain.front().name != "box") return {.kind = Kind::ran, .result = Result{.chain = order.job.chain}};
    const auto progress = [&] { report({Activity::Kind::running, {.filter_index = 0, .share_done = 0.25}}); };
    progress();
    observed_.endless_runs.release();
    for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms)) progress();
    return {.kind = Kind::abandoned};
  }

  void tidy_up() override { observed_.tidyings.release(); }

 private:
  Observed& observed_;
};

Job job_of(std::string_view chain) { return {.chain = parse_chain(chain)}; }

class WithEngine : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(engine.collect(patience, messages), Kind::ran); }

  void start_an_endless_run() {
    engine.order(job_of("box"), {}, false);
    observed.endless_runs.acquire();
  }

  Observed observed;
  Messages messages;
  Engine engine{[this] { return std::make_unique<FakeRunner>(observed); }, [this] { observed.wakes.release(); },
                job_of("gray")};
};

TEST_F(WithEngine, EveryOrderGetsItsOwnResult) {
  for (int angle = 1; angle < 300; ++angle) {
    const Job job = job_of(fmt::format("rotate:{}", angle));
    ASSERT_TRUE(engine.wants_order(job));
    engine.order(job, {}, false);
    // By turns, waited for and polled.
    while (!engine.collect(angle % 2 == 0 ? patience : 0s, messages)) std::this_thread::yield();
    ASSERT_EQ(engine.result().value_or(Result{}).chain, job.chain);
    ASSERT_FALSE(engine.wants_order(job));
    if (angle % 3 == 0) engine.rest();
  }
}

TEST_F(WithEngine, ANewerJobAbandonsTheRunAndTheLastResultStays) {
  start_an_endless_run();
  std::optional<Kind> outcome;
  for (; !outcome; outcome = engine.collect(1ms, messages)) engine.supersede(job_of("rotate"));
  EXPECT_EQ(outcome, Kind::abandoned);
  EXPECT_EQ(to_text(engine.result().value_or(Result{}).chain), "gray");
  EXPECT_TRUE(engine.wants_order(job_of("box"))) << "an undo must get the abandoned job run after all";

  engine.order(job_of("rotate"), {}, false);
  EXPECT_EQ(engine.collect(patience, messages), Kind::ran);
}

TEST_F(WithEngine, ALongRunGetsASignAndTheSameJobLeavesItRunning) {
  EXPECT_EQ(engine.busy_sign(), std::nullopt);
  start_an_endless_run();
  while (!engine.busy_sign()) {
    engine.supersede(job_of("box"));
    ASSERT_EQ(engine.collect(5ms, messages), std::nullopt);
  }
  EXPECT_THAT(engine.busy_sign().value_or(""), testing::ContainsRegex("^Running box.* 25% .* s$"));
  EXPECT_TRUE(engine.finish(patience));
}

TEST_F(WithEngine, AnOutcomeThatNobodyWaitsForWakesTheWindow) {
  while (observed.wakes.try_acquire()) {
  }
  engine.order(job_of("rotate"), {}, false);
  ASSERT_TRUE(observed.wakes.try_acquire_for(patience));
  EXPECT_EQ(engine.collect(patience, messages), Kind::ran);
}

TEST_F(WithEngine, TheWorkerTidiesUpWhenTheWindowRests) {
  EXPECT_FALSE(observed.tidyings.try_acquire());
  engine.rest();
  EXPECT_TRUE(observed.tidyings.try_acquire_for(patience));
}

TEST(Engine, ADeviceThatCannotStartIsFatal) {
  Messages messages;
  Engine engine([]() -> std::unique_ptr<OrderTaker> { throw Error("no device"); }, [] {}, job_of("gray"));
  EXPECT_THROW(engine.collect(patience, messages), Error);
}

}  // namespace
}  // namespace clview::viewer
