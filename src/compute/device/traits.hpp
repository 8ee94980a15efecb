#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/image/pixel_format.hpp"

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
  bool long_loops = true;  // llvmpipe silently ends a work item's loops after 65,535 steps
  // These two are ours, from the tuning table.
  std::size_t band_bytes = 0;
  std::size_t busy_pixels = 0;
};

// What planning needs to know about a device. It holds no handle, so planning needs no OpenCL.
struct DeviceTraits {
  std::string name;
  DeviceKind kind = DeviceKind::other;
  unsigned compute_units = 1;
  unsigned float_lanes = 1;        // in its native vectors
  bool has_clang_vectors = false;  // its compiler has vectors of any length, as PoCL's has on a CPU
  bool matrix_units = false;       // NVIDIA's, from compute capability 8.0 on
  bool checks_memory = false;      // it is Oclgrind
  DeviceLimits limits;
  // The formats of one and two channels that its images can have. A Session asks, since that takes a context.
  std::optional<std::vector<PixelFormat>> gray_formats;

  [[nodiscard]] bool has_images_of(PixelFormat format) const {
    return format.channels == 4 || (gray_formats && std::ranges::contains(*gray_formats, format));
  }
};

}  // namespace clview
