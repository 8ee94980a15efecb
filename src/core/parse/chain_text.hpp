#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/filters/chain.hpp"

namespace clview {

// Parses name[:first][,key=value]... and checks it. Reads no file. Throws UsageError with the valid choices.
Filter parse_filter(std::string_view text);

// Parses a chain file's text: one filter a line. Reads no file. An error names the line.
Chain parse_chain(std::string_view text);

// The filter's `file`, if it has one.
std::optional<std::filesystem::path> named_file(const Filter& filter);

// The image files that a custom filter gives to its arguments, by key. src/io reads them.
std::map<std::string, std::filesystem::path> picture_files(const Filter& filter);

// Both of those.
std::map<std::string, std::filesystem::path> paths_in(const Filter& filter);

// Sets a key from its text, as after key=. Throws UsageError.
void set_value(Filter& filter, std::string_view key, const std::string& text);

// Reads, or reads again, the weights file or OpenCL source that the filter names. On failure it is unchanged.
void load_files(Filter& filter);

// The files whose change calls for load_files.
std::vector<std::filesystem::path> files_of(const Filter& filter);
std::vector<std::filesystem::path> files_of(const Chain& chain);

// Parses a chain file and loads its filters' files, whose relative paths start at the chain file's folder.
Chain read_chain_file(const std::filesystem::path& path);

// As after key=.
std::string to_text(const Value& value);

// As after -f. parse_filter gives the same filter back.
std::string to_text(const Filter& filter);

// The filters that are not bypassed, joined by " | ".
std::string to_text(const Chain& chain);

// A chain file to be stored in folder. Bypassed filters become comments.
std::string to_chain_file(const Chain& chain, const std::filesystem::path& folder);

}  // namespace clview
