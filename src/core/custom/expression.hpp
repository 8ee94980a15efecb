#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/filters/operation.hpp"

namespace clview {

using NameLookup = std::function<std::optional<double>(const std::string&)>;

// Works out the values that a custom filter's keys give as arithmetic.
class Evaluator {
 public:
  // An expression may name the input's width and height, the defines, the call's numbers, and what `more` knows.
  Evaluator(const CustomKernel& custom, const KernelCall& call, Size input, NameLookup more = {})
      : custom_(custom), call_(call), input_(input), more_(std::move(more)) {}

  // One number for each part between commas. Throws UsageError, naming the key.
  [[nodiscard]] std::vector<double> numbers(std::string_view key, const Value& value, int depth = 0) const;

  // Up to `most` whole numbers within a range. 16x8 is 16,8, and a fraction is dropped, as in C.
  [[nodiscard]] std::vector<int> counts(std::string_view key, const Value& value, std::size_t most,
                                        Range allowed) const;

  // A setting that is one such number.
  [[nodiscard]] int count_or(int fallback, std::string_view key, Range allowed) const;

 private:
  [[nodiscard]] std::optional<Value> meaning_of(const std::string& name) const;

  const CustomKernel& custom_;
  const KernelCall& call_;
  Size input_;
  NameLookup more_;
};

}  // namespace clview
