#include "core/parse/custom_source.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

namespace fs = std::filesystem;

// Takes a comment, a quoted text, a word or else one character from the front of source, which is not empty.
std::string_view take_token(std::string_view& source) {
  std::size_t length = std::max<std::size_t>(leading_word(source).size(), 1);
  if (source.starts_with("//")) {
    length = source.find('\n');
  } else if (source.starts_with("/*")) {
    length = std::min(source.find("*/", 2), source.size()) + 2;
  } else if (source.front() == '"' || source.front() == '\'') {
    while (length < source.size() && source[length] != source.front() && source[length] != '\n') {
      length += source[length] == '\\' ? 2 : 1;
    }
    if (length < source.size() && source[length] != '\n') ++length;
  }
  const std::string_view token = source.substr(0, length);
  source.remove_prefix(token.size());
  return token;
}

bool is_comment(std::string_view token) { return token.starts_with("//") || token.starts_with("/*"); }

// The same text, line for line, with comments blanked.
std::string without_comments(std::string_view source) {
  std::string code;
  while (!source.empty()) {
    const std::string_view token = take_token(source);
    for (const char c : token) code += is_comment(token) && c != '\n' ? ' ' : c;
  }
  return code;
}

// Expanding includes here, and not in the driver, lets the program cache and the file watcher see every file.
class Expander {
 public:
  CustomSource expand_root(const fs::path& path) {
    expand(path, read_text_file(path));
    return std::move(source_);
  }

 private:
  void expand(const fs::path& path, std::string_view contents) {
    const std::string text = normalise_lines(contents);
    const std::string code = without_comments(text);
    const fs::path identity = fs::weakly_canonical(path);
    if (once_.contains(identity)) return;
    if (!open_.insert(identity).second) {
      if (code.find("#ifndef") != npos || code.find("#if !") != npos) return;  // its guard leaves nothing
      throw Error("{} includes itself; add #pragma once to it", path.string());
    }
    if (seen_.insert(identity).second) source_.files.push_back(path);

    const auto lines = split(text, '\n');
    const auto code_lines = split(code, '\n');
    mark_line(path, 1);
    int conditions = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::string_view line = trim(code_lines[i]);
      const std::string_view directive = line.starts_with('#') ? trim(line.substr(1)) : "";
      const std::string_view word = leading_word(directive);
      const std::string_view rest = trim(directive.substr(word.size()));
      const bool includes = word == "include" && rest.starts_with('"');
      const bool once = word == "pragma" && rest == "once";
      if (once) once_.insert(identity);
      conditions += static_cast<int>(word.starts_with("if")) - static_cast<int>(word == "endif");
      if (includes) include(path, i + 1, path.parent_path() / trim(rest, "\""), conditions > 0);
      append_line(lines[i], code_lines[i], includes || once);
      // A mark inside a skipped #if block is skipped too, so it is repeated where such a block can end.
      if (includes || word == "endif" || word == "else" || (word == "elif" && !line.ends_with('\\')))
        mark_line(path, i + 2);
    }
    open_.erase(identity);
  }

  void include(const fs::path& from, std::size_t line, const fs::path& path, bool conditional) {
    std::string contents;
    try {
      contents = read_text_file(path);
    } catch (const Error& error) {
      if (!conditional) throw Error("{}: line {}: {}", from.string(), line, error.what());
      // Only the compiler knows whether the file is needed.
      source_.text += fmt::format("#error {}\n", in_quotes(error.what()));
      source_.files.push_back(path);
      return;
    }
    expand(path, contents);
  }

  // A directive that was carried out here goes, but a comment beside it stays, since it may run on.
  void append_line(std::string_view line, std::string_view code, bool comment_only) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const bool directive = comment_only && i <= code.find_last_not_of(blanks) && line[i] == code[i];
      source_.text += directive ? ' ' : line[i];
    }
    source_.text += '\n';
    if (source_.text.size() > max_text_bytes) {
      throw Error("{} with its includes is past the limit of {} MB", source_.files[0].string(), max_text_bytes >> 20);
    }
  }

  void mark_line(const fs::path& path, std::size_t line) {
    const std::string name = replace_all(replace_all(path.filename().string(), "\\", "\\\\"), "\"", "\\\"");
    source_.text += fmt::format("#line {} \"{}\"\n", line, replace_all(name, "\n", " "));
  }

  CustomSource source_;
  std::set<fs::path> seen_;
  std::set<fs::path> open_;
  std::set<fs::path> once_;
};

std::optional<double> take_number(std::string_view& text) {
  text = trim(text);
  const std::string_view digits = text.substr(0, text.find(".."));
  double value = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (problem != std::errc{} || !std::isfinite(value)) return std::nullopt;
  text = trim(text.substr(end - digits.data()));
  return value;
}

std::optional<Parameter> parse_annotation(std::string_view comment) {
  const auto low = take_number(comment);
  if (!low || !comment.starts_with("..")) return std::nullopt;
  comment.remove_prefix(2);
  const auto high = take_number(comment);
  if (!high || *high < *low) return std::nullopt;
  std::optional<double> start;
  if (comment.starts_with('=')) {
    comment.remove_prefix(1);
    start = take_number(comment);
  }
  const double value = start.value_or(std::clamp(0.0, *low, *high));
  const Range range{std::min(*low, value), std::max(*high, value)};
  return Parameter{
      .default_value = value, .allowed = range, .slider = range, .help = std::string(trim(comment, " \t\n,:;"))};
}

}  // namespace

std::vector<AnnotatedScalar> find_annotated_scalars(std::string_view source) {
  std::vector<AnnotatedScalar> found;
  bool in_signature = false;
  std::string_view kernel;
  std::string_view previous;
  std::string_view type;  // with name: the last argument on this line
  std::string_view name;
  while (!source.empty()) {
    const std::string_view token = take_token(source);
    if (is_comment(token)) {
      auto parameter = parse_annotation(trim(token, "/*"));
      if (parameter && (type == "float" || type == "int" || type == "uint" || type == "unsigned")) {
        parameter->key = name;
        parameter->kind = type == "float" ? ParameterKind::number : ParameterKind::integer;
        found.push_back({*parameter, std::string(kernel)});
      }
      type = {};
    } else if (token == "kernel" || token == "__kernel") {
      in_signature = true;
    } else if (token == "{" || token == ";") {
      in_signature = false;
    } else if (token == "\n") {
      type = {};
    } else if (in_signature && token != "const" && (token == "*" || is_word_character(token.front()))) {
      if (previous == "void") kernel = token;
      type = std::exchange(previous, token);
      name = token;
    }
  }
  return found;
}

std::vector<std::string_view> code_tokens(std::string_view source) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    const std::string_view token = take_token(source);
    if (!is_comment(token) && !trim(token).empty()) tokens.push_back(token);
  }
  return tokens;
}

CustomSource read_custom_source(const fs::path& path) {
  CustomSource source = Expander().expand_root(path);
  source.annotated_scalars = find_annotated_scalars(source.text);
  return source;
}

}  // namespace clview
