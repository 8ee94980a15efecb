#include "viewer/document/apply_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"

namespace clview::viewer {
namespace {

std::string file_argument(const std::filesystem::path& path) {
  const bool like_an_option = path != "-" && path.string().starts_with('-');
  return shell_quoted((like_an_option ? "." / path : path).string());
}

}  // namespace

std::string shell_quoted(std::string_view word) {
  const bool plain = !word.empty() && std::ranges::all_of(word, [](char c) {
    return is_word_character(c) || std::string_view("-+=:,./@").contains(c);
  });
  return plain ? std::string(word) : fmt::format("'{}'", replace_all(word, "'", R"('\'')"));
}

std::string apply_command(const Job& job, const std::filesystem::path& input, const std::filesystem::path& output) {
  std::string command = fmt::format("clview apply {} -o {}", file_argument(input), file_argument(output));
  if (output == "-") command += fmt::format(" --raw {}x{}", job.image->width(), job.image->height());
  if (job.method != Method::automatic) command += fmt::format(" --method {}", name(job.method));
  if (job.settings.linear) command += " --linear";
  if (job.settings.depth) command += fmt::format(" --depth {}", name(*job.settings.depth));
  for (const Filter& filter : job.chain) {
    if (!filter.bypassed) command += " -f " + shell_quoted(to_text(filter));
  }
  return command;
}

}  // namespace clview::viewer
