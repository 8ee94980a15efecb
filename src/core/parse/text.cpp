#include "core/parse/text.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <system_error>

#include "core/image/image.hpp"
#include "system/error.hpp"
#include "system/files/files.hpp"

namespace clview {
namespace {

std::optional<double> parse_decimal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (problem != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::string_view trim(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

std::string_view leading_word(std::string_view text) {
  return {text.begin(), std::find_if_not(text.begin(), text.end(), is_word_character)};
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (text = trim(text, separators); !text.empty(); text = trim(text.substr(pieces.back().size()), separators)) {
    pieces.push_back(text.substr(0, text.find_first_of(separators)));
  }
  return pieces;
}

std::string list_choices(const std::vector<std::string>& choices) {
  std::string list;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) list += i + 1 < choices.size() ? ", " : " or ";
    list += choices[i];
  }
  return list;
}

std::string in_quotes(std::string_view text) { return fmt::format("\"{}\"", replace_all(text, "\"", "\"\"")); }

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

std::string excerpt(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 40);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;  // not inside a character
  std::string shown(text.substr(0, length));
  std::replace_if(shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' && c != '\t'; }, '?');
  return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

std::optional<double> parse_number(std::string_view text) {
  const auto slash = text.find('/');
  const auto numerator = parse_decimal(text.substr(0, slash));
  if (!numerator || slash == std::string_view::npos) return numerator;
  const auto denominator = parse_decimal(text.substr(slash + 1));
  if (!denominator || *denominator == 0) return std::nullopt;
  return *numerator / *denominator;
}

Size parse_size(std::string_view text) {
  const auto sides = split(text, text.contains('X') ? 'X' : 'x');
  const auto side = [&](std::size_t index) {
    const double value = sides.size() == 2 ? parse_number(trim(sides[index])).value_or(-1) : -1;
    if (value >= 0 && value <= 1e15 && value == std::floor(value)) return static_cast<std::int64_t>(value);
    throw UsageError("{} is not a size such as 1920x1080", excerpt(text));
  };
  return checked_size(side(0), side(1));
}

std::string normalise_lines(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

std::string read_text_file(const std::filesystem::path& path) {
  std::string text(read_file(path, max_text_bytes + 1).text());
  if (text.contains('\0')) {
    throw Error("{} is binary or UTF-16; save it as plain UTF-8 text", path.string());
  }
  if (text.size() > max_text_bytes) {
    throw Error("{} is past the limit of {} MB for a text file", path.string(), max_text_bytes >> 20);
  }
  return text;
}

}  // namespace clview
