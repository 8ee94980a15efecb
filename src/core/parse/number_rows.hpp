#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "system/error.hpp"

// Rows of numbers as people type, paste and export them. What they mean is up to weights_text.
namespace clview {

struct TextLine {
  int number = 0;  // from 1; 0 for text that is not from a file
  std::string_view text;
};

struct NumberRow {
  int line = 0;
  std::vector<double> values;
};

struct NumberRows {
  std::vector<NumberRow> rows;
  std::optional<double> div;  // from "[...] / 16"
};

template <class... Args>
[[noreturn]] void fail_at(int line, fmt::format_string<Args...> text, Args&&... args) {
  const std::string cause = fmt::format(text, std::forward<Args>(args)...);
  throw line > 0 ? Error("line {}: {}", line, cause) : Error("{}", cause);
}

// Throws unless the cell is a finite number.
double cell_value(int line, std::string_view cell);

// The lines have no comments, and none is empty. The rows may differ in length.
NumberRows read_number_rows(const std::vector<TextLine>& lines);

}  // namespace clview
