#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>

namespace clview {

enum class Priority { normal, lowest };

struct ChildResult {
  int exit_status = 0;  // -1 if a signal ended it
  std::string output;
};

// Runs this program again with one argument, and waits. Its errors are dropped. A stop kills it.
ChildResult run_self(const std::string& argument, std::string_view input, Priority priority,
                     const std::stop_token& stop);

// Sets a variable unless the user has. Not safe while other threads run.
void set_environment_default(const char* name, const char* value) noexcept;

// False under taskset, or in a container with some of the cores.
bool may_use_every_core() noexcept;

// Where the user's caches go; empty if there is no such place.
std::filesystem::path user_cache_folder();

}  // namespace clview
