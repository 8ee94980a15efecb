#include "compute/device/pocl.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "system/files/cache_folder.hpp"
#include "system/process/process.hpp"

namespace clview {
namespace {

const std::filesystem::path pocl_cache = [] {
  // Otherwise it compiles each kernel again at its first launch, however that was built.
  set_environment_default("POCL_WORK_GROUP_SPECIALIZATION", "0");
  // Otherwise its threads often wake on one core, and a short kernel is over before they are spread out.
  if (may_use_every_core()) set_environment_default("POCL_AFFINITY", "1");
  // PoCL sets this as it starts. Adding a variable then could free the environment under another thread's getenv.
  set_environment_default("HWLOC_PLUGINS_PATH", "/dev/null");

  const char* chosen = std::getenv("POCL_CACHE_DIR");
  std::filesystem::path folder = chosen != nullptr ? chosen : usable_cache_folder("pocl/kcache");
  if (!folder.empty()) set_environment_default("POCL_CACHE_DIR", folder.c_str());
  return folder;
}();

}  // namespace

std::string problem_with_pocl_cache() {
  const char* problem = !can_write_in(pocl_cache)       ? "cannot be written"
                        : is_on_a_full_disk(pocl_cache) ? "is on a full disk"
                                                        : nullptr;
  if (problem == nullptr) return {};
  return fmt::format("PoCL's cache folder {} {}; mend that, or set POCL_CACHE_DIR to another", pocl_cache.string(),
                     problem);
}

}  // namespace clview
