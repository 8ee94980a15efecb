#include <CL/cl_layer.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "simulation.hpp"

namespace simulated {

std::string_view setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void violation(std::string_view rule) {
  fmt::print(stderr, "simulated driver: {}\n", rule);
  std::_Exit(70);
}

void trace(std::string_view event) {
  static std::FILE* const file = []() -> std::FILE* {
    if (setting("SIM_TRACE").empty()) return nullptr;
    // The lock keeps a child process from writing over it.
    const int descriptor = open(setting("SIM_TRACE").data(), O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
    const bool ours = flock(descriptor, LOCK_EX | LOCK_NB) == 0 && ftruncate(descriptor, 0) == 0;
    return ours ? fdopen(descriptor, "w") : nullptr;
  }();
  const bool foreground = thread_uses_gl || gettid() == getpid();
  if (file == nullptr) return;
  fmt::print(file, "{}{}\n", foreground ? "" : "background:", event);
}

cl_int answer_bytes(const void* bytes, std::size_t size, std::size_t room, void* out, std::size_t* size_out) {
  if (out != nullptr && room < size) return CL_INVALID_VALUE;
  if (out != nullptr) std::memcpy(out, bytes, size);
  if (size_out != nullptr) *size_out = size;
  return CL_SUCCESS;
}

}  // namespace simulated

cl_int clGetLayerInfo(cl_layer_info param_name, std::size_t param_value_size, void* param_value,
                      std::size_t* param_value_size_ret) {
  if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return simulated::answer(cl_layer_api_version{CL_LAYER_API_VERSION_100}, param_value_size, param_value,
                           param_value_size_ret);
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch, cl_uint* num_entries_ret,
                   const cl_icd_dispatch** layer_dispatch_ret) {
  using namespace simulated;
  constexpr cl_uint entries = sizeof(cl_icd_dispatch) / sizeof(void*);
  if (num_entries < entries) return CL_INVALID_VALUE;
  static cl_icd_dispatch table = *target_dispatch;
  for (const auto add : {add_slow_start, add_platform, add_limits, add_gl_sharing, add_external_memory,
                         add_ownership_rules, add_faults}) {
    add(table);
  }
  trace("start");
  *num_entries_ret = entries;
  *layer_dispatch_ret = &table;
  return CL_SUCCESS;
}
