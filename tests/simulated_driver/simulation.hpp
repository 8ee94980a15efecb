// A simulated OpenCL driver for tests: a layer (OPENCL_LAYERS) over PoCL. README.md lists its settings.
#pragma once

#include <CL/cl_icd.h>

#include <cstddef>
#include <string_view>
#include <vector>

namespace simulated {

// The environment variable, or nothing.
std::string_view setting(const char* name);

// Ends the program with status 70, so that no fallback can hide a broken rule.
[[noreturn]] void violation(std::string_view rule);

// Adds a line to the SIM_TRACE file.
void trace(std::string_view event);
inline thread_local bool thread_uses_gl = false;

// Answers a clGet...Info query.
cl_int answer_bytes(const void* bytes, std::size_t size, std::size_t room, void* out, std::size_t* size_out);
cl_int answer(const auto& value, std::size_t room, void* out, std::size_t* size_out) {
  return answer_bytes(&value, sizeof value, room, out, size_out);  // NOLINT(bugprone-sizeof-expression): handles
}

// For calls that return an object.
inline std::nullptr_t refuse(cl_int code, cl_int* code_out) {
  if (code_out != nullptr) *code_out = code;
  return nullptr;
}

// The value of a key in a list of properties, or 0.
template <class Property>
Property property(const Property* list, int key) {
  for (; list != nullptr && *list != 0; list += 2) {
    if (*list == static_cast<Property>(key)) return list[1];
  }
  return 0;
}

inline std::vector<cl_device_id> devices_of(const cl_icd_dispatch& driver, cl_platform_id platform) {
  std::vector<cl_device_id> devices(8);
  cl_uint count = 0;
  driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), &count);
  devices.resize(count);
  return devices;
}

// Each replaces entries of the table, and passes calls on to the entries that it found there.
void add_slow_start(cl_icd_dispatch& table);
void add_platform(cl_icd_dispatch& table);
void add_limits(cl_icd_dispatch& table);
void add_gl_sharing(cl_icd_dispatch& table);
void add_external_memory(cl_icd_dispatch& table);
void add_ownership_rules(cl_icd_dispatch& table);
void add_faults(cl_icd_dispatch& table);

// Counts a call, and says whether SIM_FAIL makes it fail.
bool must_fail(std::string_view call);

}  // namespace simulated
