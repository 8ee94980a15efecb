#include "core/custom/outline.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/parse/text.hpp"

namespace clview {
namespace {

// Takes a comment, a quoted text, a word or else one character from the front of source, which is not empty.
std::string_view take_token(std::string_view& source) {
  std::size_t length = std::max<std::size_t>(leading_word(source).size(), 1);
  if (source.starts_with("//")) {
    length = source.find('\n');
  } else if (source.starts_with("/*")) {
    length = std::min(source.find("*/", 2), source.size()) + 2;
  } else if (source.starts_with("\\\n")) {
    length = 2;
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
bool is_name(const Token& token) { return is_word_character(token.text.front()) && !is_digit(token.text.front()); }
bool is_kernel_keyword(const Token& token) { return token == "kernel" || token == "__kernel"; }

int bracket_step(const Token& token) {
  return static_cast<int>(token == "(" || token == "[") - static_cast<int>(token == ")" || token == "]");
}

// What stands between the bracket at `open` and its partner, cut at the commas.
std::vector<Tokens> list_in_brackets(Tokens tokens, std::size_t open) {
  std::vector<Tokens> items;
  const std::size_t end = closing_bracket(tokens, open);
  for (std::size_t start = open + 1, i = start; i <= end && start < end; ++i) {
    if (i == end || tokens[i] == ",") {
      items.push_back(tokens.subspan(start, i - start));
      start = i + 1;
    } else if (bracket_step(tokens[i]) > 0) {
      i = std::min(closing_bracket(tokens, i), end - 1);
    }
  }
  return items;
}

class Scanner {
 public:
  explicit Scanner(std::string_view source) : source_(source) {}

  Outline scan() && {
    std::vector<Token> code;
    std::vector<Token> directive;
    for (std::string_view rest = source_; !rest.empty();) {
      const std::size_t offset = source_.size() - rest.size();
      const std::string_view text = take_token(rest);
      if (is_comment(text)) {
        comments_.push_back({std::string(trim(text, "/* \t")), offset});
      } else if (text == "\n") {
        add_macro(std::exchange(directive, {}));
      } else if (!trim(text).empty() && text != "\\\n") {
        (text == "#" || !directive.empty() ? directive : code).push_back({std::string(text), offset});
      }
    }
    add_macro(directive);
    add_declarations(code);
    return std::move(outline_);
  }

 private:
  void add_macro(Tokens line) {
    if (line.size() < 3 || line[1] != "define") return;
    Definition macro{.kind = Definition::Kind::macro, .name = line[2].text};
    std::size_t body = 3;
    if (line.size() > 3 && line[3] == "(" && line[3].offset == line[2].offset + line[2].text.size()) {
      macro.parameters = parameters(line, 3);
      body = std::min(closing_bracket(line, 3) + 1, line.size());
    }
    macro.body.assign(line.begin() + static_cast<std::ptrdiff_t>(body), line.end());
    outline_.definitions.push_back(std::move(macro));
  }

  void add_declarations(Tokens code) {
    for (std::size_t start = 0, i = 0; i < code.size(); ++i) {
      const Tokens head = code.subspan(start, i - start);
      if (code[i] == "{") {
        // The branches of an #if can leave a brace open, but no kernel stands inside another.
        std::size_t end = i + 1;
        for (int depth = 1; end < code.size() && depth > 0 && !is_kernel_keyword(code[end]); ++end)
          depth += static_cast<int>(code[end] == "{") - static_cast<int>(code[end] == "}");
        add_function(head, code.subspan(i, end - i));
        start = end;
        i = end - 1;
      } else if (code[i] == ";") {
        if (head.size() > 2 && head.front() == "typedef") {
          outline_.definitions.push_back(
              {.kind = Definition::Kind::type, .name = head.back().text, .body = {head.begin() + 1, head.end() - 1}});
        }
        start = i + 1;
      }
    }
  }

  void add_function(Tokens head, Tokens body) {
    std::size_t open = 0;
    for (std::size_t i = 1; i < head.size(); ++i) {
      if (head[i] != "(") continue;
      if (head[i - 1] != "__attribute__") open = i;
      i = closing_bracket(head, i);
    }
    if (open == 0) return;
    Definition function{
        .name = head[open - 1].text, .parameters = parameters(head, open), .body = {body.begin(), body.end()}};
    if (std::ranges::any_of(head, is_kernel_keyword)) {
      function.kind = Definition::Kind::kernel;
      constexpr std::string_view mark = "clview:";
      for (auto comment = comment_after(last_kernel_end_);
           comment != comments_.end() && comment->offset < head[open].offset; ++comment) {
        if (comment->text.starts_with(mark)) function.set_up += ',' + comment->text.substr(mark.size());
      }
      last_kernel_end_ = body.back().offset;
    }
    outline_.definitions.push_back(std::move(function));
  }

  [[nodiscard]] std::vector<Token>::const_iterator comment_after(std::size_t offset) const {
    return std::ranges::lower_bound(comments_, offset, {}, &Token::offset);
  }

  [[nodiscard]] std::vector<Declared> parameters(Tokens tokens, std::size_t open) const {
    std::vector<Declared> declared;
    const std::vector<Tokens> list = list_in_brackets(tokens, open);
    for (std::size_t i = 0; i < list.size(); ++i) {
      const Tokens words = list[i];
      const auto end = std::ranges::find_if(words, [](const Token& t) { return t == "[" || t == "__attribute__"; });
      Declared& parameter = declared.emplace_back();
      if (end == words.begin()) continue;
      const Token& name = *(end - 1);
      const auto star = std::find(words.begin(), end, "*");
      parameter.name = name.text;
      parameter.is_sampler = std::find(words.begin(), end, "sampler_t") != end;
      parameter.is_whole =
          std::any_of(words.begin(), end, [](const Token& t) { return t == "int" || t == "uint" || t == "unsigned"; });
      parameter.points_to_const = std::any_of(
          words.begin(), star, [](const Token& t) { return t == "const" || t == "read_only" || t == "__read_only"; });
      const std::size_t next = i + 1 < list.size() && !list[i + 1].empty() ? list[i + 1].front().offset : npos;
      const auto comment = comment_after(name.offset);
      if (comment != comments_.end() && comment->offset < std::min(next, source_.find('\n', name.offset)))
        parameter.comment = comment->text;
    }
    return declared;
  }

  std::string_view source_;
  std::vector<Token> comments_;
  std::size_t last_kernel_end_ = 0;
  Outline outline_;
};

}  // namespace

const Declared* Definition::parameter(std::string_view wanted) const {
  const auto found = std::ranges::find(parameters, wanted, &Declared::name);
  return found == parameters.end() ? nullptr : &*found;
}

const Definition* Outline::kernel(std::string_view name) const {
  const auto found = std::ranges::find_if(definitions, [&](const Definition& definition) {
    return definition.kind == Definition::Kind::kernel && (name.empty() || definition.name == name);
  });
  return found == definitions.end() ? nullptr : &*found;
}

std::vector<const Definition*> Outline::reached_from(std::string_view kernel_name) const {
  const bool everything = kernel(kernel_name) == nullptr;
  std::vector<const Definition*> reached;
  std::set<std::string_view> used{kernel_name};
  for (std::size_t count = npos; std::exchange(count, reached.size()) != reached.size();) {
    for (const Definition& definition : definitions) {
      if ((!everything && !used.contains(definition.name)) || std::ranges::contains(reached, &definition)) continue;
      reached.push_back(&definition);
      for (const Token& token : definition.body) used.insert(token.text);
    }
  }
  return reached;
}

Outline outline_of(std::string_view source) { return Scanner(source).scan(); }

std::string without_comments(std::string_view source) {
  std::string code;
  while (!source.empty()) {
    const std::string_view token = take_token(source);
    for (const char c : token) code += is_comment(token) && c != '\n' ? ' ' : c;
  }
  return code;
}

std::size_t closing_bracket(Tokens tokens, std::size_t open) {
  for (int depth = 0; open < tokens.size(); ++open) {
    depth += bracket_step(tokens[open]);
    if (depth == 0) break;
  }
  return open;
}

std::vector<Call> calls_in(Tokens tokens) {
  std::vector<Call> calls;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i] == "(" && is_name(tokens[i - 1])) calls.push_back({tokens[i - 1], list_in_brackets(tokens, i)});
  }
  return calls;
}

}  // namespace clview
