#include "core/parse/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "core/filters/filter_table.hpp"
#include "core/filters/operation.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

constexpr int max_points = 10000;

std::vector<std::string> values_of(std::string_view range) {
  if (const auto list = words(range, ", "); !list.empty() && !range.contains(':')) return {list.begin(), list.end()};
  std::vector<double> numbers;
  for (const std::string_view piece : split(range, ':')) numbers.push_back(parse_number(piece).value_or(NAN));
  if (numbers.size() == 2) numbers.push_back(numbers[1] < numbers[0] ? -1 : 1);
  if (numbers.size() != 3 || !std::isfinite(numbers[0] + numbers[1] + numbers[2])) {
    throw UsageError("--sweep takes KEY=FIRST:LAST[:STEP], as in radius=1:31:2, or a list, as in group=8x8,16x16");
  }
  const double steps = std::floor((numbers[1] - numbers[0]) / numbers[2] + 1e-9);
  if (numbers[2] == 0 || steps < 0) throw UsageError("--sweep: a step of {} never reaches {}", numbers[2], numbers[1]);
  if (steps >= max_points) throw UsageError("--sweep is past the limit of {} values", max_points);
  std::vector<std::string> values;
  // To twelve digits, so that 0.1 + 2 x 0.1 is 0.3.
  for (int i = 0; i <= steps; ++i) values.push_back(fmt::format("{:.12g}", numbers[0] + i * numbers[2]));
  return values;
}

}  // namespace

Sweep make_sweep(const Chain& chain, std::string_view text) {
  const auto sides = split(text, '=');
  const std::vector<std::string> values = values_of(sides.size() == 2 ? sides[1] : "");
  const std::size_t dot = sides[0].starts_with(define_prefix) ? npos : sides[0].find('.');
  Sweep sweep{std::string(sides[0].substr(dot + 1)), {}};
  const auto first_that = [&](const auto& fits) {
    return std::find_if(chain.begin(), chain.end(), [&](const Filter& filter) {
      return (dot == npos || filter.name == sides[0].substr(0, dot)) && fits(filter);
    });
  };
  auto target = first_that([&](const Filter& filter) { return is_filter_key(filter.name, sweep.key); });
  if (target == chain.end()) target = first_that([](const Filter& filter) { return filter.name == "custom"; });
  if (target == chain.end()) {
    throw UsageError("--sweep: no filter in the chain takes {}; 'clview filters' lists the keys", excerpt(sides[0]));
  }
  for (const std::string& value : values) {
    SweepPoint& point = sweep.points.emplace_back(SweepPoint{value, chain});
    if (const auto number = parse_number(value)) point.value = *number;
    Filter& filter = point.chain[target - chain.begin()];
    set_value(filter, sweep.key, value);
    resolve(filter);
  }
  return sweep;
}

}  // namespace clview
