#pragma once

#include <array>
#include <vector>

#include "compute/plan/plan.hpp"
#include "compute/programs/program.hpp"

namespace clview {

using Extent = std::array<std::size_t, 2>;

// How a built-in pass is compiled and cut into work items.
struct Launch {
  ProgramSource program;
  kernel::Arguments arguments{};
  Extent items{1, 1};  // or work groups, for a kernel that shares a tile among however many items it gets
  bool counts_groups = false;
  Extent group{1, 1};  // the best size, which the device or the kernel may not allow
  std::size_t local_bytes = 0;
  std::size_t scratch_bytes = 0;
};

// A general launch takes everything at run time. A specialised one is compiled for its window and its finish.
Launch image_launch(const Pass& pass, Method method, const Device& device, bool specialised);
Launch strips_launch(const Pass& pass, const Device& device);

inline Launch general_launch(const Pass& pass, Method method, const Device& device) {
  return method == Method::strips ? strips_launch(pass, device) : image_launch(pass, method, device, false);
}

// How well a picture fills the device. A small one gets shorter blocks, for more work items. On a thumbnail a launch
// costs more than its sums, so it also gets the algorithm with the fewest launches.
enum class Fill { thumbnail, small, full };
Fill fill_of(Size picture, const DeviceLimits& limits);

// Whether the tiled kernels that use local memory can run.
bool tiles_fit(const DeviceLimits& limits);
bool separable_fits(const DeviceLimits& limits, Fill fill, int window_height, bool half_tile);

inline constexpr int smallest_transform = 64;

// The side of the squares that make strips/fft.cl quickest; 0 if summing the taps is quicker still.
int transform_size(int window_width, int window_height, int taps, Size target);

// Halves the group until the device and the kernel allow it.
Extent fit_group(Extent group, const DeviceLimits& limits, std::size_t kernel_limit);

}  // namespace clview
