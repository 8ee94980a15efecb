#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/filters/chain.hpp"

namespace clview {

struct SweepPoint {
  double value = 0;
  Chain chain;
};

struct Sweep {
  std::string key;
  std::vector<SweepPoint> points;
};

// The chain at each value of [FILTER.]KEY=FIRST:LAST[:STEP], set in the first filter that fits.
// Throws UsageError if the text or any of the values is wrong.
Sweep make_sweep(const Chain& chain, std::string_view text);

}  // namespace clview
