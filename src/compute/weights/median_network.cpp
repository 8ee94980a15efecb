#include "compute/weights/median_network.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

namespace clview {
namespace {

// NOLINTBEGIN(misc-no-recursion): each call halves its problem
class Network {
 public:
  Network(int side, int rows) : side_(side) { select(0, rows, {}, side * side / 2, 0, 0); }

  // Without the comparisons that no median depends on.
  [[nodiscard]] std::string text() const {
    std::vector<bool> needed(values_.size());
    for (const auto& [square, value] : medians_) needed[value] = true;
    for (std::size_t i = values_.size(); i-- > 0;) {
      for (const int input : values_[i].inputs) needed[input] = needed[input] || needed[i];
    }
    std::string statements;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (needed[i]) statements += fmt::format("const Keys k{}={};", i, values_[i].expression);
    }
    for (const auto& [square, value] : medians_) statements += fmt::format("GIVE({},k{});", square, value);
    return statements;
  }

 private:
  using Sorted = std::vector<int>;  // positions in values_

  struct Computed {
    std::string expression;
    std::vector<int> inputs;
  };

  // What has been asked for before is not computed again.
  int value_of(const std::string& expression, std::vector<int> inputs = {}) {
    const auto [entry, is_new] = known_.emplace(expression, values_.size());
    if (is_new) values_.push_back({expression, std::move(inputs)});
    return entry->second;
  }

  void append_in_order(Sorted& list, int a, int b) {
    for (const char* which : {"lesser", "greater"})
      list.push_back(value_of(fmt::format("{}(k{},k{})", which, a, b), {a, b}));
  }

  static Sorted every_second(const Sorted& list, std::size_t first) {
    Sorted half;
    for (std::size_t i = first; i < list.size(); i += 2) half.push_back(list[i]);
    return half;
  }

  // Batcher's odd-even merge.
  Sorted merge(const Sorted& a, const Sorted& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    Sorted merged;
    if (a.size() + b.size() == 2) {
      append_in_order(merged, a[0], b[0]);
      return merged;
    }
    const Sorted even = merge(every_second(a, 0), every_second(b, 0));
    const Sorted odd = merge(every_second(a, 1), every_second(b, 1));
    merged.push_back(even[0]);
    for (std::size_t i = 0; i < std::max(odd.size(), even.size() - 1); ++i) {
      if (i < odd.size() && i + 1 < even.size()) {
        append_in_order(merged, odd[i], even[i + 1]);
      } else {
        merged.push_back(i < odd.size() ? odd[i] : even[i + 1]);
      }
    }
    return merged;
  }

  Sorted sorted_columns(int row, int first, int end) {
    if (end - first == 1) return {value_of(fmt::format("TAKE({},{})", first, row))};
    const Sorted left = sorted_columns(row, first, (first + end) / 2);
    return merge(left, sorted_columns(row, (first + end) / 2, end));
  }

  Sorted sorted_rows(int first, int end) {
    if (end - first <= 1) return end > first ? sorted_columns(first, 0, side_) : Sorted{};
    const Sorted upper = sorted_rows(first, (first + end) / 2);
    return merge(upper, sorted_rows((first + end) / 2, end));
  }

  // For the squares from `first` to `end`. The candidates are what is left of the rows from `top` to `bottom`, and the
  // median has `below` values under it, among those and the rows still to come.
  void select(int first, int end, Sorted candidates, int below, int top, int bottom) {
    const int shared_top = end - 1;
    const int shared_bottom = first + side_;
    if (top >= bottom) top = bottom = shared_top;
    candidates = merge(candidates, sorted_rows(shared_top, top));
    candidates = merge(candidates, sorted_rows(bottom, shared_bottom));
    const int to_come = side_ * (side_ - std::max(shared_bottom - shared_top, 0));
    const int too_low = std::max(below - to_come, 0);
    candidates.resize(std::min<std::size_t>(candidates.size(), below + 1));
    candidates.erase(candidates.begin(), candidates.begin() + too_low);
    if (end - first == 1) {
      medians_[first] = candidates.front();
      return;
    }
    select(first, (first + end) / 2, candidates, below - too_low, shared_top, shared_bottom);
    select((first + end) / 2, end, candidates, below - too_low, shared_top, shared_bottom);
  }

  int side_;
  std::vector<Computed> values_;
  std::map<std::string, int> known_;
  std::map<int, int> medians_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::string median_network(int side, int rows) {
  // A plan is made for every frame of a spin.
  thread_local std::map<std::pair<int, int>, std::string> made;
  std::string& defines = made[{side, rows}];
  if (defines.empty()) defines = fmt::format("#define SIDE {}\n#define NETWORK {}\n", side, Network(side, rows).text());
  return defines;
}

}  // namespace clview
