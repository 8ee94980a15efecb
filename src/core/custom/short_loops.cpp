#include "core/custom/short_loops.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/custom/outline.hpp"
#include "core/parse/text.hpp"

namespace clview {
namespace {

// Of a nest of loops, once it is unrolled.
constexpr double most_copies = 49;
constexpr std::size_t most_tokens = 4000;

// A name stands for the largest number that it is given anywhere, since both branches of an #if are read.
class Constants {
 public:
  explicit Constants(const CustomKernel& custom) {
    for (const auto& [name, value] : custom.defines) note(name, value);
    for (const Definition& definition : custom.source.outline->definitions) {
      const Tokens body = definition.body;
      if (definition.kind == Definition::Kind::macro) note(definition.name, body.size() == 1 ? body[0].text : "");
      for (std::size_t i = 0; i + 5 < body.size(); ++i) {
        if (body[i] == "const" && body[i + 3] == "=")
          note(body[i + 2].text, body[i + 5] == ";" ? body[i + 4].text : "");
      }
    }
  }

  // Takes a number or a name, and its sign, from the front. Not finite if it is unknown.
  double take(Tokens& tokens) const {
    const bool negative = tokens.size() > 1 && tokens[0] == "-";
    const std::string& word = tokens[negative ? 1 : 0].text;
    tokens = tokens.subspan(negative ? 2 : 1);
    const auto named = largest_.find(word);
    return (negative ? -1 : 1) * (named != largest_.end() ? named->second : size_of(word));
  }

 private:
  static double size_of(std::string_view number) { return std::abs(parse_number(number).value_or(HUGE_VAL)); }
  void note(const std::string& name, std::string_view value) {
    largest_[name] = std::max(largest_[name], size_of(value));
  }

  std::map<std::string, double> largest_;
};

// For a header such as `int i = -2; i <= RADIUS; ++i`. Any other takes infinitely many.
double steps_of(Tokens header, const Constants& constants) {
  const auto skip = [&](std::initializer_list<std::string_view> words) {
    const bool there = header.size() >= words.size() && std::equal(words.begin(), words.end(), header.begin());
    if (there) header = header.subspan(words.size());
    return there;
  };
  skip({"int"});
  if (header.empty()) return HUGE_VAL;
  const std::string_view counter = header[0].text;
  if (!skip({counter, "="}) || header.empty()) return HUGE_VAL;
  const double first = constants.take(header);
  if (!skip({";", counter, "<"}) || header.size() < 2) return HUGE_VAL;
  const double inclusive = skip({"="}) ? 1 : 0;
  const double steps = constants.take(header) - first + inclusive;
  const bool counts_up = (skip({";", "+", "+", counter}) || skip({";", counter, "+", "+"})) && header.empty();
  return counts_up && steps > 0 ? steps : HUGE_VAL;
}

// The length of the statement at the front, or of all the tokens.
std::size_t statement_length(Tokens tokens) {
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] == "(" || tokens[i] == "{") ++depth;
    if (tokens[i] == ")" || tokens[i] == "}") --depth;
    const bool has_else = i + 1 < tokens.size() && tokens[i + 1] == "else";
    if (depth == 0 && (tokens[i] == ";" || tokens[i] == "}") && !has_else) return i + 1;
  }
  return tokens.size();
}

}  // namespace

std::vector<std::size_t> short_loops(const CustomKernel& custom) {
  if (without_comments(custom.source.text).contains("unroll")) return {};
  const Constants constants(custom);
  std::vector<std::size_t> offsets;
  for (const Definition& definition : custom.source.outline->definitions) {
    const Tokens body = definition.body;
    std::vector<double> copies(body.size(), 1);
    // From the last, so that a loop knows what became of those inside it.
    for (std::size_t i = body.size(); i-- > 0;) {
      if (body[i] != "for") continue;
      const Tokens rest = body.subspan(i + 1, std::min(body.size() - i - 1, most_tokens));
      const std::size_t close = closing_bracket(rest, 0);
      if (close == 0 || close + 1 >= rest.size()) continue;
      const double steps = steps_of(rest.subspan(1, close - 1), constants);
      const auto inside = std::span(copies).subspan(i + close + 2, statement_length(rest.subspan(close + 1)));
      if (steps * std::ranges::max(inside) > most_copies ||
          steps * std::accumulate(inside.begin(), inside.end(), 0.0) > most_tokens)
        continue;
      for (double& count : inside) count *= steps;
      offsets.push_back(body[i].offset);
    }
  }
  return offsets;
}

}  // namespace clview
