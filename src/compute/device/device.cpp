#include "compute/device/device.hpp"

#include <algorithm>
#include <mutex>

#include "compute/device/pocl.hpp"
#include "compute/tuning.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

DeviceLimits limits_of(const cl::Device& handle) {
  const auto item_sizes = handle.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
  return {.work_group_size = handle.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
          .work_item_sizes = {item_sizes.at(0), item_sizes.at(1), item_sizes.at(2)},
          .local_memory = handle.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
          .constant_memory = handle.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>(),
          .global_memory = handle.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
          .allocation = handle.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
          .image_width = handle.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>(),
          .image_height = handle.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>(),
          .long_loops = !handle.getInfo<CL_DEVICE_NAME>().starts_with("llvmpipe"),
          .band_bytes = tuning::band_bytes};
}

bool has_matrix_units(const cl::Device& handle) {
  const char* wanted = std::getenv("CLVIEW_MATRIX_UNITS");
  if (wanted != nullptr && std::string_view(wanted) == "0") return false;
  return cl::Platform(handle.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>() == "NVIDIA CUDA" &&
         handle.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() >= 8;
}

Device inspect(const cl::Device& handle, const cl::Platform& platform) {
  const auto is = [type = handle.getInfo<CL_DEVICE_TYPE>()](cl_device_type kind) { return (type & kind) != 0; };
  Device device;
  device.name = handle.getInfo<CL_DEVICE_NAME>();
  device.kind = is(CL_DEVICE_TYPE_GPU) ? DeviceKind::gpu : is(CL_DEVICE_TYPE_CPU) ? DeviceKind::cpu : DeviceKind::other;
  device.compute_units = handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
  device.float_lanes = handle.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>();
  device.matrix_units = has_matrix_units(handle);
  device.limits = limits_of(handle);
  if (device.kind == DeviceKind::gpu) device.limits.busy_pixels = tuning::busy_pixels_per_unit * device.compute_units;
  device.handle = handle;
  device.platform = platform;
  device.platform_name = platform.getInfo<CL_PLATFORM_NAME>();
  device.checks_memory = device.platform_name == "Oclgrind";
#if defined(__x86_64__) || defined(__aarch64__)
  device.has_clang_vectors = device.kind == DeviceKind::cpu && device.platform_name == pocl_platform;
#endif
  device.version = handle.getInfo<CL_DEVICE_VERSION>();
  device.c_version = handle.getInfo<CL_DEVICE_OPENCL_C_VERSION>();
  device.driver_version = handle.getInfo<CL_DRIVER_VERSION>();
  device.images = handle.getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_TRUE;
  return device;
}

// Empty unless the driver is known to list devices once this is done.
std::string remedy_for_no_devices(const Platform& platform) {
  if (platform.needs_enabling()) {
    return "Mesa's rusticl is installed, and lists a GPU once RUSTICL_ENABLE names its driver: radeonsi for AMD, iris "
           "for Intel";
  }
  return platform.name == pocl_platform && platform.devices.empty() ? problem_with_pocl_cache() : "";
}

Platform inspect(const cl::Platform& handle, int& next_index) {
  Platform platform;
  const auto note_failure = [&](auto step) {
    try {
      step();
    } catch (const cl::Error& error) {
      platform.problem = failure_text(error.what(), error.err());
    }
  };
  std::vector<cl::Device> devices;
  note_failure([&] {
    platform.name = handle.getInfo<CL_PLATFORM_NAME>();
    platform.vendor = handle.getInfo<CL_PLATFORM_VENDOR>();
    platform.version = handle.getInfo<CL_PLATFORM_VERSION>();
    handle.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    if (devices.empty()) platform.problem = "it has no devices";
  });
  for (const cl::Device& device : devices) {
    note_failure([&] { platform.devices.emplace_back(inspect(device, handle)).index = next_index++; });
  }
  if (const std::string remedy = remedy_for_no_devices(platform); !remedy.empty()) platform.problem += ": " + remedy;
  return platform;
}

bool matches(const Device& device, const std::string& spec) {
  if (spec == "gpu") return device.kind == DeviceKind::gpu;
  if (spec == "cpu") return device.kind == DeviceKind::cpu;
  if (!spec.empty() && spec.find_first_not_of("0123456789") == std::string::npos && spec.size() < 3) {
    return spec == std::to_string(device.index);
  }
  return lower_case(device.name + '\n' + device.platform_name).contains(spec);
}

}  // namespace

std::vector<Platform> list_platforms() {
  // While one thread starts PoCL's devices, PoCL hands them to another half made.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  std::vector<cl::Platform> handles;
  try {
    cl::Platform::get(&handles);
  } catch (const cl::Error& error) {
    if (error.err() != CL_PLATFORM_NOT_FOUND_KHR) throw;
  }
  std::vector<Platform> platforms;
  platforms.reserve(handles.size());
  int next_index = 0;
  for (const cl::Platform& handle : handles) platforms.push_back(inspect(handle, next_index));
  return platforms;
}

Device choose_device(const std::vector<Platform>& platforms, std::string_view spec) {
  const auto rank = [](const Device& device) {
    return std::tuple(!device.images, device.kind, !device.limits.long_loops);
  };
  const Device* best = nullptr;
  std::string listing;
  for (const Platform& platform : platforms) {
    for (const Device& device : platform.devices) {
      listing += fmt::format("\n  {}: {} ({})", device.index, device.name, device.platform_name);
      if (matches(device, lower_case(spec)) && (best == nullptr || rank(device) < rank(*best))) best = &device;
    }
  }
  if (best != nullptr) return *best;
  if (listing.empty()) {
    for (const Platform& platform : platforms) {
      if (const std::string remedy = remedy_for_no_devices(platform); !remedy.empty()) {
        throw Error("no OpenCL device is ready: {}", remedy);
      }
    }
    throw Error("no OpenCL {} was found; install your GPU's OpenCL driver, or pocl-opencl-icd to run on the CPU",
                platforms.empty() ? "platform" : "device");
  }
  throw Error("no OpenCL device matches \"{}\"; give --device an index or part of a name:{}", spec, listing);
}

}  // namespace clview
