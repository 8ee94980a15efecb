#include "core/parse/number_rows.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>

#include "core/parse/text.hpp"

namespace clview {
namespace {

constexpr std::string_view any_separator = " \t,;\"";

bool is_number(std::string_view word) { return parse_number(word).has_value(); }

// One line's worth of `1 2, 3; 4 5, 6`. Leaves the last row open.
void append_typed(std::vector<NumberRow>& rows, bool& row_open, TextLine line) {
  bool first = true;
  for (const std::string_view piece : split(line.text, ';')) {
    if (!std::exchange(first, false)) row_open = false;
    for (const std::string_view cell : split(trim(piece, " \t,"), ',')) {
      const auto numbers = words(cell, " \t\"");
      if (numbers.empty() && !trim(piece, any_separator).empty()) fail_at(line.number, "a cell is empty; write 0");
      for (const std::string_view word : numbers) {
        if (!std::exchange(row_open, true)) rows.push_back({line.number, {}});
        rows.back().values.push_back(cell_value(line.number, word));
      }
    }
  }
}

// Where a list of numbers opens, past any `float k[3][3] =` or `np.array(`.
std::size_t opening_bracket(std::string_view text) {
  const auto equals = text.find('=');
  const bool assigned = equals != npos && text.find_first_of("[{", equals) != npos;
  const auto at = text.find_first_of("[{", assigned ? equals : 0);
  if (at == npos) return npos;
  const auto inside = words(text.substr(at), "[]{} \t,;");
  return inside.empty() || is_number(inside.front()) ? at : npos;
}

// Code around the brackets is passed over only if it cannot change the numbers.
void check_surroundings(int line, std::string_view code) {
  const auto parts = words(code, " \t(),;=");
  if (code.find_first_of("*/+-'^") != npos || std::any_of(parts.begin(), parts.end(), is_number) ||
      std::ranges::contains(parts, ".T")) {
    fail_at(line, "cannot work out {} beside the brackets; give the numbers alone", excerpt(trim(code)));
  }
}

void read_after_brackets(NumberRows& result, TextLine line) {
  const auto slash = line.text.find('/');
  check_surroundings(line.number, line.text.substr(0, slash));
  if (slash == npos) return;
  if (result.div) fail_at(line.number, "there is more than one divisor");
  result.div = cell_value(line.number, trim(line.text.substr(slash + 1), " \t;)"));
}

// Python, MATLAB and C. A line's end ends a row too, except in inner brackets, where NumPy wraps long rows.
NumberRows read_bracketed(std::span<const TextLine> lines, std::size_t start) {
  const std::string_view before = lines.front().text.substr(0, start);
  check_surroundings(lines.front().number, before.substr(before.find('=') + 1));
  NumberRows result;
  int depth = 0;
  bool row_open = false;
  for (const auto& [number, whole] : lines) {
    std::string_view text = whole.substr(std::exchange(start, 0));
    text = trim(text.substr(0, text.find('%')));
    const bool continued = text.ends_with("...");
    if (continued) text.remove_suffix(3);
    while (!text.empty()) {
      const auto at = std::min(text.find_first_of("[]{}"), text.size());
      if (depth > 0) append_typed(result.rows, row_open, {number, text.substr(0, at)});
      if (depth == 0) read_after_brackets(result, {number, text.substr(0, at)});
      if (at == text.size()) break;
      depth += text[at] == '[' || text[at] == '{' ? 1 : -1;
      if (depth < 0 || depth > 2) fail_at(number, "the brackets do not make a list of rows");
      row_open = false;
      text.remove_prefix(at + 1);
    }
    if (depth < 2 && !continued) row_open = false;
  }
  if (depth > 0) fail_at(lines.back().number, "a bracket is never closed");
  return result;
}

// Mostly words. A row with a slip in it is mostly numbers, and must not be passed over.
bool is_title(std::string_view text, std::size_t row_length) {
  const auto parts = words(text, any_separator);
  const auto begins_like_a_number = [](std::string_view word) { return word.find_first_of("0123456789+-.#") == 0; };
  if (parts.size() == row_length)
    return 2 * std::count_if(parts.begin(), parts.end(), begins_like_a_number) < std::ssize(parts);
  return 2 * std::count_if(parts.begin(), parts.end(), is_number) <= std::ssize(parts);
}

// Whether the separator stands between two numbers, with no comma beside it.
bool separates_numbers(std::span<const TextLine> lines, char separator) {
  return std::any_of(lines.begin(), lines.end(), [&](const TextLine& line) {
    const auto cells = words(trim(line.text, any_separator), std::string_view(&separator, 1));
    return std::adjacent_find(cells.begin(), cells.end(), [](std::string_view left, std::string_view right) {
             return !trim(left).ends_with(',') && !trim(right).starts_with(',');
           }) != cells.end();
  });
}

// A spreadsheet's cells: the separator does not count between quotes.
std::vector<std::string_view> split_cells(std::string_view text, char separator) {
  std::vector<std::string_view> cells;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    if (i < text.size() && text[i] == '"') quoted = !quoted;
    if (i < text.size() && (quoted || text[i] != separator)) continue;
    cells.push_back(trim(text.substr(start, i - start), " \t\";"));
    start = i + 1;
  }
  return cells;
}

double decimal_comma_value(int line, std::string_view cell, char separator) {
  const auto comma = cell.find(',');
  if (comma == npos) return cell_value(line, cell);
  if (separator != ';' && cell.size() - comma == 4 && !trim(cell.substr(0, comma), "+-0").empty()) {
    fail_at(line, "the comma in {} could mark decimals or thousands; use a point, or leave it out", excerpt(cell));
  }
  const std::string pointed = replace_all(cell, ",", ".");
  return cell_value(line, is_number(pointed) ? std::string_view(pointed) : cell);
}

std::vector<NumberRow> read_cells(std::span<const TextLine> lines, char separator) {
  std::vector<NumberRow> rows;
  std::size_t first_column = 0;
  for (const auto& [number, text] : lines) {
    auto cells = split_cells(text, separator);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (rows.empty()) {
      while (first_column < cells.size() && cells[first_column].empty()) ++first_column;
    }
    NumberRow& row = rows.emplace_back(NumberRow{number, {}});
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].empty() != (i < first_column)) {
        fail_at(cells[i].empty() ? number : rows.front().line, "cell {} is empty; write 0", i + 1);
      }
      if (i >= first_column) row.values.push_back(decimal_comma_value(number, cells[i], separator));
    }
  }
  return rows;
}

std::vector<NumberRow> read_typed(std::span<const TextLine> lines) {
  std::vector<NumberRow> rows;
  for (const TextLine& line : lines) {
    bool row_open = false;
    append_typed(rows, row_open, line);
  }
  return rows;
}

// Tabs that only line columns up may come in runs, so they are read as a spreadsheet's only beside commas.
std::vector<NumberRow> read_table(std::span<const TextLine> lines) {
  const bool semicolons = separates_numbers(lines, ';');
  if (semicolons) return lines.size() == 1 ? read_typed(lines) : read_cells(lines, ';');
  const auto with_comma =
      std::find_if(lines.begin(), lines.end(), [](const TextLine& line) { return line.text.contains(','); });
  if (with_comma == lines.end()) return read_typed(lines);
  if (separates_numbers(lines, '\t')) return read_cells(lines, '\t');
  if (!separates_numbers(lines, ' ')) return read_cells(lines, ',');
  if (lines.size() == 1) return read_typed(lines);
  fail_at(with_comma->number, "numbers are separated by both commas and spaces; use one, and points for decimals");
}

}  // namespace

double cell_value(int line, std::string_view cell) {
  const auto value = parse_number(cell);
  if (!value) fail_at(line, "{} is not a number", excerpt(cell));
  if (!std::isfinite(*value)) fail_at(line, "{} is not a finite number", excerpt(cell));
  return *value;
}

NumberRows read_number_rows(const std::vector<TextLine>& lines) {
  std::span rest(lines);
  const std::size_t row_length = words(rest.back().text, any_separator).size();
  for (;; rest = rest.subspan(1)) {
    if (const auto start = opening_bracket(rest.front().text); start != npos) return read_bracketed(rest, start);
    if (rest.front().number == 0) return {read_typed(rest), {}};
    if (rest.size() == 1 || !is_title(rest.front().text, row_length)) return {read_table(rest), {}};
  }
}

}  // namespace clview
