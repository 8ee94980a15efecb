#include "compute/programs/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

#include "core/filters/operation.hpp"
#include "core/image/color.hpp"

namespace clview {
namespace {

// Each file is included once.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the built-in files include each other
void append_file(std::string& text, const std::string& name, std::set<std::string>& included) {
  if (!included.insert(name).second) return;
  constexpr std::string_view directive = "#include \"";
  std::istringstream lines{std::string(kernel_file(name))};
  int number = 1;
  text += fmt::format("\n#line 1 \"{}\"\n", name);
  for (std::string line; std::getline(lines, line); ++number) {
    if (line.starts_with(directive)) {
      append_file(text, line.substr(directive.size(), line.rfind('"') - directive.size()), included);
      text += fmt::format("#line {} \"{}\"\n", number + 1, name);
    } else {
      text += line + '\n';
    }
  }
}

std::string shared_constants() {
  std::string text =
      fmt::format("#define CLVIEW_LUMA_RED {}f\n#define CLVIEW_LUMA_GREEN {}f\n#define CLVIEW_LUMA_BLUE {}f\n",
                  luma_weights[0], luma_weights[1], luma_weights[2]);
  for (std::size_t number = 0; number < border_names.size(); ++number) {
    std::string name(border_names[number]);
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
    text += fmt::format("#define CLVIEW_BORDER_{} {}\n", name, number);
  }
  return text;
}

}  // namespace

std::string full_text(const ProgramSource& source) {
  if (source.file.empty()) return source.text;
  std::string text = shared_constants() + source.text;
  std::set<std::string> included;
  append_file(text, source.file, included);
  return text;
}

}  // namespace clview
