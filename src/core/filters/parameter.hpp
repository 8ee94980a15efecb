#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/filters/weights.hpp"

namespace clview {

// Numbers and integers are doubles; choices and paths are strings.
using Value = std::variant<double, std::string, Weights>;
using Values = std::map<std::string, Value, std::less<>>;

inline const Value* find_value(const Values& values, std::string_view key) {
  const auto found = values.find(key);
  return found == values.end() ? nullptr : &found->second;
}

// A level is a number, or text that ends in %. An expression is a number or any text. Colours and toggles are for a
// custom kernel's arguments.
enum class ParameterKind { number, integer, level, choice, weights, path, expression, colour, toggle };

struct Range {
  double low = 0;
  double high = 1;

  bool operator==(const Range&) const = default;
};

// One key of a filter. Parsing, printing, help and the panel's widgets all come from this.
struct Parameter {
  std::string key;
  ParameterKind kind = ParameterKind::number;
  std::optional<Value> default_value;  // none: derived from other keys, or not used unless given
  Range allowed;
  Range slider;
  std::vector<std::string> choices;
  std::string help;

  bool operator==(const Parameter&) const = default;
};

}  // namespace clview
