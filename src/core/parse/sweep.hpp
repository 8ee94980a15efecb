#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/filters/chain.hpp"

namespace clview {

struct SweepPoint {
  Value value;
  Chain chain;
};

struct Sweep {
  std::string key;
  std::vector<SweepPoint> points;
};

// The chain at each value of [FILTER.]KEY=FIRST:LAST[:STEP] or KEY=A,B,C, set in the first filter that fits.
// Throws UsageError if the text or any of the values is wrong.
Sweep make_sweep(const Chain& chain, std::string_view text);

}  // namespace clview
