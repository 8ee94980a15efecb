#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clview {

// The text of a file under kernels/, by its path there, and all those paths.
std::string_view kernel_file(std::string_view file_name);
std::vector<std::string_view> kernel_file_names();

// What to compile: `text`, followed by a built-in file if one is named.
struct ProgramSource {
  std::string text;
  std::string file;
  bool pinned = false;  // one of the few general builds, which stay in memory
  bool quiet = false;   // its failure is no fault, so it is built in a child, where a compiler prints to nobody

  bool operator==(const ProgramSource&) const = default;
};

// With the built-in file's includes expanded, after the constants that it shares with the host.
std::string full_text(const ProgramSource& source);

}  // namespace clview
