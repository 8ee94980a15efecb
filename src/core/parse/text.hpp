#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Small helpers for the parsers. None depends on the locale.
namespace clview {

struct Size;

inline constexpr auto npos = std::string_view::npos;
inline constexpr std::string_view blanks = " \t\r\n\v\f";
inline constexpr std::size_t max_text_bytes = 16 << 20;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_word_character(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string_view trim(std::string_view text, std::string_view unwanted = blanks);
std::string_view leading_word(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

std::string lower_case(std::string_view text);

// split keeps empty pieces; words drops them.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> words(std::string_view text, std::string_view separators = blanks);

// "a, b or c"
std::string list_choices(const std::vector<std::string>& choices);

// As a CSV field: in double quotes, with those inside doubled.
std::string in_quotes(std::string_view text);

// In single quotes, cut short, and safe to print.
std::string excerpt(std::string_view text);

// The whole text as a decimal number or a fraction such as 1/9. It may be infinite or NaN.
std::optional<double> parse_number(std::string_view text);

// "1920x1080". Throws an Error if it is no size, or is past the limits.
Size parse_size(std::string_view text);

// Without a byte-order mark, and with every line ending in \n alone.
std::string normalise_lines(std::string_view text);

// Throws an Error that names the file if it is unreadable, huge, or not text.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace clview
