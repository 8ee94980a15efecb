// Two races at start-up that crash a real driver only now and then, and are refused here every time.
#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "simulation.hpp"

namespace simulated {
namespace {

cl_icd_dispatch next;

// PoCL sets its devices up in the first call, and meanwhile hands them to any other thread half made.
cl_int get_devices(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* out, cl_uint* count) {
  static std::mutex listing;
  const std::unique_lock lock(listing, std::try_to_lock);
  if (!lock) violation("two threads listed the devices at once");
  static std::once_flag started;
  std::call_once(started, [] { std::this_thread::sleep_for(std::chrono::seconds(2)); });
  return next.clGetDeviceIDs(platform, type, room, out, count);
}

}  // namespace

void add_slow_start(cl_icd_dispatch& table) {
  if (setting("SIM_SLOW_START").empty()) return;
  next = table;
  table.clGetDeviceIDs = get_devices;
}

}  // namespace simulated

// Adding a variable may free the array that getenv is reading on the main thread.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int setenv(const char* name, const char* value, int replace) noexcept {
  if (std::getenv(name) == nullptr && gettid() != getpid())
    simulated::violation(fmt::format("{} was added to the environment on a background thread", name));
  return reinterpret_cast<decltype(&setenv)>(dlsym(RTLD_NEXT, "setenv"))(name, value, replace);
}
