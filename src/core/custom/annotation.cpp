#include "core/custom/annotation.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/parse/text.hpp"

namespace clview {
namespace {

std::optional<double> take_number(std::string_view& text) {
  text = trim(text);
  const std::string_view digits = text.substr(0, text.find(".."));
  double value = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (problem != std::errc{} || !std::isfinite(value)) return std::nullopt;
  text = trim(text.substr(end - digits.data()));
  return value;
}

bool take_mark(std::string_view& text, std::string_view mark) {
  if (!text.starts_with(mark)) return false;
  text = trim(text.substr(mark.size()));
  return true;
}

std::optional<double> take_default(std::string_view& text) {
  return take_mark(text, "=") ? take_number(text) : std::nullopt;
}

}  // namespace

std::optional<Parameter> annotation_of(const Declared& argument) {
  std::string_view comment = trim(argument.comment);
  Parameter control{.key = argument.name};
  const std::string_view word = leading_word(comment);
  if (word == "colour" || word == "color") {
    take_mark(comment, word);
    control.kind = ParameterKind::colour;
    if (const std::string_view start = comment; take_default(comment)) {
      while (take_mark(comment, ",")) take_number(comment);
      control.default_value = std::string(trim(start.substr(0, start.size() - comment.size()), "=, \t"));
    }
  } else if (word == "toggle") {
    take_mark(comment, word);
    control.kind = ParameterKind::toggle;
    control.default_value = take_default(comment).value_or(0);
  } else {
    const auto low = take_number(comment);
    const auto high = low && take_mark(comment, "..") ? take_number(comment) : std::nullopt;
    if (!low || !high || *high < *low) return std::nullopt;
    const double value = take_default(comment).value_or(std::clamp(0.0, *low, *high));
    control.kind = argument.is_whole ? ParameterKind::integer : ParameterKind::number;
    control.default_value = value;
    control.allowed = control.slider = {std::min(*low, value), std::max(*high, value)};
  }
  control.help = trim(comment, " \t\n,:;");
  return control;
}

}  // namespace clview
