#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compute/device/opencl.hpp"
#include "compute/device/traits.hpp"

namespace clview {

struct Device : DeviceTraits {
  int index = 0;  // as --device takes it
  cl::Device handle;
  cl::Platform platform;
  std::string platform_name;
  std::string version;
  std::string c_version;
  std::string driver_version;
  bool images = false;
};

struct Platform {
  std::string name;
  std::string vendor;
  std::string version;
  std::string problem;  // why it lists no devices, or not all of them
  std::vector<Device> devices;

  // Mesa's rusticl lists only the devices that RUSTICL_ENABLE names.
  [[nodiscard]] bool needs_enabling() const { return name == "rusticl" && devices.empty(); }
};

// Never throws for a broken platform or device. Empty if no OpenCL driver is installed.
std::vector<Platform> list_platforms();

// spec is an index, "gpu", "cpu" or part of a name. If it is empty: a GPU, else a CPU, else any device.
// Throws an Error that lists the devices, or says how to install a driver.
Device choose_device(const std::vector<Platform>& platforms, std::string_view spec);

}  // namespace clview
