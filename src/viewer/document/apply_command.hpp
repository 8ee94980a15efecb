#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "compute/job.hpp"

namespace clview::viewer {

// As one word of a POSIX shell.
std::string shell_quoted(std::string_view word);

// The `clview apply` command that does the job. An input of "-" is a raw stream.
std::string apply_command(const Job& job, const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace clview::viewer
