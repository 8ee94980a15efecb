#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "compute/device/opencl.hpp"

namespace clview {

enum class DeviceKind { gpu, cpu, other };

struct DeviceLimits {
  std::size_t work_group_size = 1;
  std::array<std::size_t, 3> work_item_sizes{1, 1, 1};
  std::size_t local_memory = 0;
  std::size_t constant_memory = 0;
  std::size_t global_memory = 0;
  std::size_t allocation = 0;
  std::size_t image_width = 0;
  std::size_t image_height = 0;
  bool long_loops = true;             // llvmpipe silently ends a work item's loops after 65,535 steps
  std::size_t band_bytes = 64 << 20;  // ours, not the device's: see bands.hpp
  std::size_t busy_pixels = 0;        // ours too: a smaller picture leaves part of a GPU idle
};

struct Device {
  int index = 0;  // as --device takes it
  cl::Device handle;
  cl::Platform platform;
  std::string name;
  std::string platform_name;
  std::string version;
  std::string c_version;
  std::string driver_version;
  DeviceKind kind = DeviceKind::other;
  unsigned compute_units = 1;
  unsigned float_lanes = 1;  // in its native vectors
  bool images = false;
  DeviceLimits limits;
};

struct Platform {
  std::string name;
  std::string vendor;
  std::string version;
  std::string problem;  // why it lists no devices, or not all of them
  std::vector<Device> devices;
};

// Never throws for a broken platform or device. Empty if no OpenCL driver is installed.
std::vector<Platform> list_platforms();

// spec is an index, "gpu", "cpu" or part of a name. If it is empty: a GPU, else a CPU, else any device.
// Throws an Error that lists the devices, or says how to install a driver.
Device choose_device(const std::vector<Platform>& platforms, std::string_view spec);

}  // namespace clview
