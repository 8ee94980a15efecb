#pragma once

#include <filesystem>
#include <string>

namespace clview {

// The folder of this name among the user's caches, which may not exist yet. Empty if the user has no home.
std::filesystem::path user_cache_folder(const std::filesystem::path& name);

// Likewise, for what a program remembers between runs.
std::filesystem::path user_state_folder(const std::filesystem::path& name);

// A cache folder, or a stand-in among the temporary files if that cannot be written or its disk is full.
std::filesystem::path usable_cache_folder(const std::filesystem::path& name);

// Each asks about the nearest folder that exists.
bool can_write_in(const std::filesystem::path& folder);
bool is_on_a_full_disk(const std::filesystem::path& folder);

}  // namespace clview
