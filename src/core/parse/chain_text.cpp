#include "core/parse/chain_text.hpp"

#include <algorithm>

#include "core/filters/filter_table.hpp"
#include "core/filters/operation.hpp"
#include "core/parse/custom_source.hpp"
#include "core/parse/text.hpp"
#include "core/parse/weights_text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

namespace fs = std::filesystem;

// The key, if the text starts with `key=`.
std::string_view leading_key(std::string_view text) {
  text = trim(text);
  const std::size_t start = text.starts_with(define_prefix) ? define_prefix.size() : 0;
  const std::string_view word = leading_word(text.substr(start));
  const std::string_view key = text.substr(0, start + word.size());
  return !word.empty() && !is_digit(word.front()) && trim(text.substr(key.size())).starts_with('=') ? key : "";
}

std::size_t next_parameter(std::string_view text) {
  auto comma = text.find(',');
  while (comma != npos && leading_key(text.substr(comma + 1)).empty()) comma = text.find(',', comma + 1);
  return std::min(comma, text.size());
}

// Takes "..." from the front of the text. As in CSV, two quotes inside stand for one.
std::string take_quoted(std::string_view& text) {
  auto end = text.find('"', 1);
  while (end != npos && text.substr(end).starts_with("\"\"")) end = text.find('"', end + 2);
  if (end == npos) throw UsageError("the quote in {} is never closed", excerpt(text));
  std::string inside = replace_all(text.substr(1, end - 1), "\"\"", "\"");
  text = trim(text.substr(end + 1));
  return inside;
}

// Leaves the text empty, or at the comma before the next key.
std::string take_value(std::string_view& text) {
  text = trim(text);
  if (text.starts_with('"')) {
    std::string value = take_quoted(text);
    if (next_parameter(text) != 0) throw UsageError("{} follows a closing quote", excerpt(text));
    return value;
  }
  const std::size_t end = next_parameter(text);
  std::string value(trim(text.substr(0, end)));
  text.remove_prefix(end);
  return value;
}

Value parse_value(const FilterInfo& info, const Parameter& parameter, const std::string& text) {
  if (parameter.kind == ParameterKind::choice || parameter.kind == ParameterKind::path) return text;
  if (parameter.kind == ParameterKind::weights) {
    try {
      return parse_weights(text);
    } catch (const Error& error) {
      throw UsageError("{}: weights: {}", info.name, error.what());
    }
  }
  if (const auto number = parse_number(text)) return *number;
  if (parameter.kind == ParameterKind::expression || parameter.kind == ParameterKind::level) return text;
  throw UsageError("{}: {} must be a number, not {}{}", info.name, parameter.key, excerpt(text),
                   text.contains(',') ? "; decimals take a point, and later parameters take key=" : "");
}

// A comment starts at a # that begins the line or follows a blank, so `take#2.cl` is a name.
std::string_view without_comment(std::string_view line) {
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') quoted = !quoted;
    if (line[i] == '#' && !quoted && (i == 0 || blanks.contains(line[i - 1]))) return line.substr(0, i);
  }
  return line;
}

// A spreadsheet pads lines with separators, and quotes those that hold a comma.
std::string filter_on(std::string_view line) {
  constexpr std::string_view padding = " \t\v\f,;";
  line = trim(without_comment(line), padding);
  if (!line.starts_with('"')) return std::string(line);
  const std::string inside = take_quoted(line);
  return std::string(trim(without_comment(inside), padding)).append(line);
}

template <class Prepare>
Chain parse_lines(std::string_view text, Prepare prepare) {
  const std::string lines = normalise_lines(text);
  Chain chain;
  int number = 0;
  for (const std::string_view line : split(lines, '\n')) {
    ++number;
    try {
      const std::string filter = filter_on(line);
      if (filter.empty()) continue;
      if (chain.size() == max_filters) throw UsageError("the chain is past the limit of {} filters", max_filters);
      prepare(chain.emplace_back(parse_filter(filter)));
    } catch (const UsageError& error) {
      throw UsageError("line {}: {}", number, error.what());
    } catch (const Error& error) {
      throw Error("line {}: {}", number, error.what());
    }
  }
  return chain;
}

}  // namespace

std::optional<fs::path> named_file(const Filter& filter) {
  const auto found = filter.values.find("file");
  if (found == filter.values.end()) return std::nullopt;
  return std::get<std::string>(found->second);
}

std::map<std::string, fs::path> picture_files(const Filter& filter) {
  std::map<std::string, fs::path> files;
  for (const auto& [key, value] : filter.values) {
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr || is_filter_key(filter.name, key)) continue;
    // No arithmetic ends as the name of an image file does.
    const std::string extension = fs::path(*text).extension().string();
    if (extension.size() > 3 && !is_digit(extension[1]) &&
        leading_word(extension.substr(1)).size() + 1 == extension.size())
      files[key] = *text;
  }
  return files;
}

std::map<std::string, fs::path> paths_in(const Filter& filter) {
  std::map<std::string, fs::path> paths = picture_files(filter);
  if (const auto file = named_file(filter)) paths["file"] = *file;
  return paths;
}

void set_value(Filter& filter, std::string_view key, const std::string& text) {
  const FilterInfo& info = filter_info(filter.name);
  filter.values[std::string(key)] = parse_value(info, parameter_of(info, key), text);
}

Filter parse_filter(std::string_view text) {
  const auto name_end = std::min(text.find_first_of(":,"), text.size());
  const FilterInfo& info = filter_info(trim(text.substr(0, name_end)));
  Filter filter{.name = info.name};
  for (text = trim(text.substr(name_end)); !text.empty() && text != ":";) {
    text.remove_prefix(text.starts_with(":,") ? 2 : 1);
    std::string_view key = leading_key(text);
    if (!key.empty()) {
      text.remove_prefix(text.find('=') + 1);
    } else if (!info.parameters.empty()) {
      key = info.parameters.front().key;
    }
    if (filter.values.contains(key)) throw UsageError("{}: {} is given twice", info.name, key);
    set_value(filter, key, take_value(text));
  }
  check_values(filter);
  if (!named_file(filter)) resolve(filter);
  return filter;
}

Chain parse_chain(std::string_view text) {
  return parse_lines(text, [](const Filter&) {});
}

void load_files(Filter& filter) {
  const auto file = named_file(filter);
  if (!file) return;
  if (filter.name == "custom") {
    filter.source = read_custom_source(*file);
  } else {
    filter.file_weights = read_weights_file(*file);
  }
}

std::vector<fs::path> files_of(const Filter& filter) {
  const auto file = named_file(filter);
  if (!file) return {};
  std::vector<fs::path> files = filter.source ? filter.source->files : std::vector{*file};
  for (const auto& [key, path] : picture_files(filter)) files.push_back(path);
  return files;
}

std::vector<fs::path> files_of(const Chain& chain) {
  std::vector<fs::path> files;
  for (const Filter& filter : chain) files.append_range(files_of(filter));
  return files;
}

Chain read_chain_file(const fs::path& path) {
  const std::string text = read_text_file(path);
  if (trim(normalise_lines(text)).empty())
    throw Error("{} is empty; a chain file has one filter a line", path.string());
  try {
    return parse_lines(text, [&](Filter& filter) {
      for (const auto& [key, file] : paths_in(filter)) filter.values[key] = (path.parent_path() / file).string();
      load_files(filter);
    });
  } catch (const UsageError& error) {
    throw UsageError("{}: {}", path.string(), error.what());
  } catch (const Error& error) {
    throw Error("{}: {}", path.string(), error.what());
  }
}

std::string to_text(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  if (const auto* weights = std::get_if<Weights>(&value)) return to_text(*weights);
  const auto& text = std::get<std::string>(value);
  const bool plain = text.find_first_of("=#\"|") == npos && trim(text, " \t\r\n\v\f,;") == text;
  return plain ? text : in_quotes(text);
}

std::string to_text(const Filter& filter) {
  const auto& parameters = filter_info(filter.name).parameters;
  const auto position = [&](const auto* entry) {
    return std::find_if(parameters.begin(), parameters.end(), [&](const auto& p) { return p.key == entry->first; });
  };
  std::vector<const std::pair<const std::string, Value>*> entries;
  entries.reserve(filter.values.size());
  for (const auto& entry : filter.values) entries.push_back(&entry);
  std::stable_sort(entries.begin(), entries.end(), [&](auto* a, auto* b) { return position(a) < position(b); });

  std::string text = filter.name;
  for (const auto* entry : entries) {
    text += entry == entries.front() ? ':' : ',';
    if (parameters.empty() || position(entry) != parameters.begin()) text += entry->first + '=';
    text += to_text(entry->second);
  }
  return text;
}

std::string to_text(const Chain& chain) {
  std::string text;
  for (const Filter& filter : chain) {
    if (!filter.bypassed) text += (text.empty() ? "" : " | ") + to_text(filter);
  }
  return text;
}

std::string to_chain_file(const Chain& chain, const fs::path& folder) {
  std::string text = chain.empty() ? "# No filters.\n" : "";
  for (Filter filter : chain) {
    for (const auto& [key, file] : paths_in(filter)) {
      // Files at or below the folder move with it; others are named in full.
      const fs::path full = fs::weakly_canonical(fs::absolute(file).parent_path()) / file.filename();
      const fs::path relative = full.lexically_relative(fs::weakly_canonical(fs::absolute(folder / ".")));
      filter.values[key] = (relative.empty() || *relative.begin() == ".." ? full : relative).string();
    }
    text += (filter.bypassed ? "# " : "") + to_text(filter) + '\n';
  }
  return text;
}

}  // namespace clview
