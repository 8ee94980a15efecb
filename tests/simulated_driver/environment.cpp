// Adding a variable may free the array that getenv is reading on the main thread. That crashes about one start in a
// thousand, so it is refused every time.
#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "simulation.hpp"

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int setenv(const char* name, const char* value, int replace) noexcept {
  if (std::getenv(name) == nullptr && gettid() != getpid()) {
    simulated::violation(fmt::format("{} was added to the environment on a background thread", name));
  }
  return reinterpret_cast<decltype(&setenv)>(dlsym(RTLD_NEXT, "setenv"))(name, value, replace);
}
