#pragma once

#include <fmt/format.h>

#include <random>

#include "harness.hpp"

namespace clview::test {

// Seeded pictures and filters. --gtest_shuffle --gtest_repeat=N tries other cases.
class RandomCases {
 public:
  int between(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }
  const char* one_of(std::initializer_list<const char*> choices) {
    return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
  }

  Image any_picture(Depth depth) {
    return make_picture({between(1, 70), between(1, 40)}, {between(1, 4), depth}, static_cast<Pattern>(between(0, 1)),
                        random_());
  }
  Image any_picture() { return any_picture(static_cast<Depth>(between(0, 2))); }

  const char* any_border() { return one_of({"clamp", "mirror", "wrap", "black", "transparent"}); }

  // Each one's weights sum to 1.
  std::string any_filter() {
    const int radius = between(0, 12);
    const double angle = between(-3600, 3600) / 10.0;
    const std::array filters{fmt::format("rotate:{},interp={},canvas={}", angle, one_of({"nearest", "linear", "cubic"}),
                                         one_of({"keep", "expand"})),
                             fmt::format("gaussian:{}", between(0, 150) / 10.0),
                             fmt::format("unsharp:{},amount=0.8", between(0, 50) / 10.0),
                             fmt::format("{}:{}", one_of({"box", "diamond", "disc"}), radius),
                             fmt::format("motion:{},angle={}", 1 + 1.5 * radius, angle),
                             fmt::format("convolve:{}", one_of({"sharpen", "emboss", "smooth"}))};
    return filters[between(0, filters.size() - 1)];
  }

 private:
  std::mt19937 random_{GTEST_FLAG_GET(shuffle) ? static_cast<unsigned>(testing::UnitTest::GetInstance()->random_seed())
                                               : 1};
};

}  // namespace clview::test
