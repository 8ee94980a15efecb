#include "system/files/cache_folder.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cstdlib>

namespace clview {
namespace {

namespace fs = std::filesystem;

// A compiler's temporary files for one kernel fit in this several times over.
constexpr std::uintmax_t least_free_bytes = 8 << 20;
constexpr std::uintmax_t least_free_files = 64;

fs::path nearest_existing(fs::path path) {
  std::error_code error;
  path = fs::absolute(path, error);
  while (path.has_relative_path() && !fs::exists(path, error)) path = path.parent_path();
  return path;
}

// What is cached gets run, so a folder that another user could have filled is never taken.
fs::path private_temporary_folder() {
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error) / ("clview-" + std::to_string(geteuid()));
  if (error) return {};
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status{};
  const bool ours = lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
                    (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
  return ours ? folder : fs::path();
}

fs::path user_folder(const char* variable, const fs::path& in_home, const fs::path& name) {
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && *chosen == '/') return chosen / name;
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != '\0' ? home / in_home / name : fs::path();
}

}  // namespace

fs::path user_cache_folder(const fs::path& name) { return user_folder("XDG_CACHE_HOME", ".cache", name); }

fs::path user_state_folder(const fs::path& name) { return user_folder("XDG_STATE_HOME", ".local/state", name); }

fs::path usable_cache_folder(const fs::path& name) {
  fs::path usual = user_cache_folder(name);
  if (can_write_in(usual) && !is_on_a_full_disk(usual)) return usual;
  const fs::path stand_in = private_temporary_folder();
  return stand_in.empty() ? usual : stand_in / name;
}

bool can_write_in(const fs::path& folder) {
  return !folder.empty() && access((nearest_existing(folder) / ".").c_str(), W_OK | X_OK) == 0;
}

bool is_on_a_full_disk(const fs::path& folder) {
  struct statvfs disk{};
  if (!can_write_in(folder) || statvfs(nearest_existing(folder).c_str(), &disk) != 0) return false;
  // A file system with no fixed limit reports a total of zero.
  return (disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < least_free_bytes) ||
         (disk.f_files > 0 && disk.f_favail < least_free_files);
}

}  // namespace clview
