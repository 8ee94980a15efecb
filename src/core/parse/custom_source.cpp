#include "core/parse/custom_source.hpp"

#include <set>
#include <utility>

#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

namespace fs = std::filesystem;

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
      if (code.contains("#ifndef") || code.contains("#if !")) return;  // its guard leaves nothing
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

}  // namespace

CustomSource read_custom_source(const fs::path& path) {
  CustomSource source = Expander().expand_root(path);
  source.outline = std::make_shared<const Outline>(outline_of(source.text));
  return source;
}

}  // namespace clview
