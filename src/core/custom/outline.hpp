#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What OpenCL C defines, found without a compiler. Both branches of an #if are read.
namespace clview {

// A word, a quoted text or one character.
struct Token {
  std::string text;
  std::size_t offset = 0;  // in the source

  bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::span<const Token>;

struct Declared {
  std::string name;
  bool is_sampler = false;
  bool is_whole = false;  // it is plainly an int or a uint
  bool points_to_const = false;
  std::string comment;  // that follows it on its own line
};

struct Definition {
  enum class Kind { kernel, function, macro, type };

  Kind kind = Kind::function;
  std::string name;
  std::vector<Declared> parameters;
  std::vector<Token> body;
  std::string set_up;  // of a kernel: what follows `clview:` in the comments above it

  [[nodiscard]] const Declared* parameter(std::string_view wanted) const;
};

struct Call {
  const Token& callee;
  std::vector<Tokens> arguments;
};

struct Outline {
  std::vector<Definition> definitions;

  // The first kernel of that name, or the file's first for no name. Null if there is none.
  [[nodiscard]] const Definition* kernel(std::string_view name) const;
  // A kernel and all that it uses. For one that a macro writes, that is the whole file.
  [[nodiscard]] std::vector<const Definition*> reached_from(std::string_view kernel_name) const;
};

Outline outline_of(std::string_view source);

// The same text, line for line, with comments blanked.
std::string without_comments(std::string_view source);

// The position of the bracket that closes the one at `open`, or the tokens' count.
std::size_t closing_bracket(Tokens tokens, std::size_t open);

std::vector<Call> calls_in(Tokens tokens);

}  // namespace clview
