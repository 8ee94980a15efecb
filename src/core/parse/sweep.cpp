#include "core/parse/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "core/filters/filter_table.hpp"
#include "core/filters/operation.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

constexpr int max_points = 10000;

std::vector<double> values_of(std::string_view range) {
  std::vector<double> numbers;
  for (const std::string_view piece : split(range, ':')) numbers.push_back(parse_number(piece).value_or(NAN));
  if (numbers.size() == 2) numbers.push_back(numbers[1] < numbers[0] ? -1 : 1);
  if (numbers.size() != 3 || !std::isfinite(numbers[0] + numbers[1] + numbers[2])) {
    throw UsageError("--sweep takes KEY=FIRST:LAST[:STEP], as in radius=1:31:2");
  }
  const double steps = std::floor((numbers[1] - numbers[0]) / numbers[2] + 1e-9);
  if (numbers[2] == 0 || steps < 0) throw UsageError("--sweep: a step of {} never reaches {}", numbers[2], numbers[1]);
  if (steps >= max_points) throw UsageError("--sweep is past the limit of {} values", max_points);
  std::vector<double> values;
  // Through text, so that 0.1 + 2 x 0.1 is 0.3.
  for (int i = 0; i <= steps; ++i) {
    values.push_back(parse_number(fmt::format("{:.12g}", numbers[0] + i * numbers[2])).value_or(0));
  }
  return values;
}

bool has_key(const Filter& filter, std::string_view key) {
  const auto named = [&](const Parameter& parameter) { return parameter.key == key; };
  const auto& listed = filter_info(filter.name).parameters;
  return std::any_of(listed.begin(), listed.end(), named);
}

}  // namespace

Sweep make_sweep(const Chain& chain, std::string_view text) {
  const auto sides = split(text, '=');
  const std::vector<double> values = values_of(sides.size() == 2 ? sides[1] : "");
  const auto names = split(sides[0], '.');
  Sweep sweep{std::string(names.back()), {}};
  const auto first_that = [&](const auto& fits) {
    return std::find_if(chain.begin(), chain.end(), [&](const Filter& filter) {
      return (names.size() == 1 || filter.name == names[0]) && fits(filter);
    });
  };
  auto target = first_that([&](const Filter& filter) { return has_key(filter, sweep.key); });
  if (target == chain.end()) target = first_that([](const Filter& filter) { return filter.name == "custom"; });
  if (target == chain.end()) {
    throw UsageError("--sweep: no filter in the chain takes {}; 'clview filters' lists the keys", excerpt(sides[0]));
  }
  for (const double value : values) {
    Filter& filter = sweep.points.emplace_back(SweepPoint{value, chain}).chain[target - chain.begin()];
    filter.values[sweep.key] = value;
    resolve(filter);
  }
  return sweep;
}

}  // namespace clview
