// Whole random chains against the reference, which runs them one filter at a time.
#include <cmath>

#include "core/image/color.hpp"
#include "core/parse/chain_text.hpp"
#include "core/reference/reference.hpp"
#include "random_cases.hpp"

namespace clview::test {
namespace {

struct Expectation {
  Image image;
  double allowed_error = 0;  // each filter's own, as amplified by the filters after it
};

Expectation expectation(const Job& job) {
  Expectation expected{reference(resolve(parse_filter("rotate:0")), *job.image, job.settings)};
  for (const Filter& filter : job.chain) {
    const Operation operation = resolve(filter);
    expected.image = reference(operation, expected.image, job.settings);
    const double own = expected.image.depth() == Depth::u8 ? 2.0 / 255 : filter.name == "rotate" ? 1e-3 : 1e-4;
    expected.allowed_error = expected.allowed_error * amplification(operation) + own;
  }
  return expected;
}

class RandomChains : public testing::TestWithParam<std::tuple<Method, Depth>>, protected RandomCases {
 protected:
  // Nearest sampling is left to the tests of single filters, since either neighbour is right at a tie.
  Chain any_chain() {
    std::vector<std::string> filters;
    for (std::size_t count = between(2, 5); filters.size() < count;) {
      const int kind = between(0, 9);
      const std::string filter = kind == 0   ? "gray"
                                 : kind == 1 ? fmt::format("rotate:{},canvas=expand", 90 * between(0, 3))
                                             : any_filter() + ",border=" + any_border();
      if (!filter.contains("nearest")) filters.push_back(filter);
    }
    return chain_of(filters);
  }
};

TEST_P(RandomChains, MatchTheReference) {
  const auto [method, depth] = GetParam();
  for (int round = 0; round < 30; ++round) {
    Job job{share(any_picture(round % 4 == 0 ? static_cast<Depth>(between(0, 2)) : depth)), any_chain(), {}, method};
    job.settings = {.linear = job.image->depth() != Depth::f32 && between(0, 2) == 0, .depth = depth};
    const Expectation expected = expectation(job);
    const Image result = run(job);
    SCOPED_TRACE(fmt::format("round {}, linear {}: {}", round, job.settings.linear, to_text(job.chain)));
    ASSERT_EQ(result.size(), expected.image.size());
    ASSERT_EQ(result.depth(), depth);

    // Errors add up in the values that the filters work on.
    const auto filtered_value = [&](const Image& image, int x, int y) {
      return premultiplied(job.settings.linear ? map_color(image.pixel(x, y), srgb_decode) : image.pixel(x, y));
    };
    double largest = 0;
    double total = 0;
    for (int y = 0; y < result.height(); ++y) {
      for (int x = 0; x < result.width(); ++x) {
        for (int c = 0; c < 4; ++c) {
          const double error = std::abs(filtered_value(result, x, y)[c] - filtered_value(expected.image, x, y)[c]);
          largest = std::max(largest, error);
          total += error;
        }
      }
    }
    EXPECT_LE(largest, expected.allowed_error);
    // The worst case is rare, so the mean error is held to far less.
    EXPECT_LE(total / static_cast<double>(4 * result.size().pixels()), expected.allowed_error / 6);
  }
}

INSTANTIATE_TEST_SUITE_P(EachMethodAndDepth, RandomChains,
                         testing::Combine(testing::ValuesIn(every_method),
                                          testing::Values(Depth::u8, Depth::u16, Depth::f32)),
                         [](const auto& each) {
                           return fmt::format("{}_{}", name(std::get<0>(each.param)), name(std::get<1>(each.param)));
                         });

}  // namespace
}  // namespace clview::test
