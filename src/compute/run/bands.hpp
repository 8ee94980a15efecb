#pragma once

#include <vector>

#include "compute/plan/plan.hpp"

// On a CPU, the surfaces between the filters of a huge picture would take several times its memory. So the passes
// take turns, each a band of rows further, and the pages of rows that no pass will read again are given back.
namespace clview {

struct Rows {
  int first = 0;
  int end = 0;
};

struct Band {
  std::size_t pass = 0;
  Rows rows;
  std::vector<int> dead_rows;  // afterwards, for each surface: how many rows at its top are no longer needed
};

// The launches in order. Empty if the plan is small, or has a pass that cannot stop at a row.
std::vector<Band> schedule_bands(const Plan& plan, std::size_t band_bytes);

}  // namespace clview
