#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "compute/device/traits.hpp"
#include "compute/job.hpp"
#include "compute/plan/routine.hpp"
#include "core/filters/operation.hpp"

// A plan is a chain as a graph: passes that read surfaces and write one. It is a plain value, made without OpenCL.
namespace clview {

enum class Memory { image, buffer };

// The shape of pixels on the device.
struct Storage {
  Size size;
  PixelFormat format;
  Memory memory = Memory::image;
  bool elastic = false;  // its size keeps changing, so it may lie in the top left corner of a larger image

  [[nodiscard]] std::size_t bytes() const { return size.pixels() * format.pixel_bytes(); }
  bool operator==(const Storage&) const = default;
};

enum class Lifetime {
  external,    // the caller's: the picture, and the result
  transient,   // its memory serves another surface once the last pass has read it
  persistent,  // it has memory of its own, whose contents outlive the run and pass to the next plan
};

struct Surface {
  Storage storage;
  Lifetime lifetime = Lifetime::transient;
};

// A built-in kernel, with the arguments that all of them take.
struct BuiltIn {
  Routine routine;
  kernel::Arguments arguments{};
};

// Between a buffer and an image.
struct Copy {};

// A picture that a filter names, from the host.
struct Upload {
  std::shared_ptr<const Image> picture;
  bool decodes = false;  // to linear light
};

// A user's kernels. All its surfaces are RGBA, and images unless it runs apart.
struct CustomPass {
  CustomKernel custom;
  ImageInfo input;
  std::vector<std::string> other_inputs;  // the names of those after the source, as after ARG=
};

// Surfaces are positions in Plan::surfaces.
struct Pass {
  std::vector<int> inputs;  // the source first
  int target = 0;
  std::variant<Copy, BuiltIn, Upload, CustomPass> work;
  int filter_index = -1;
};

struct Plan {
  Method method = Method::direct;
  Memory memory = Memory::image;  // of the surfaces that built-in kernels use
  std::vector<Surface> surfaces;  // the picture first
  std::vector<Pass> passes;       // in the order in which they run
  int result = 0;
  std::optional<int> extent;  // the surface with the result's least, greatest and sum
  std::optional<int> counts;  // the histogram's surface
  ImageInfo output;
  bool output_size_varies = false;  // it follows an angle

  [[nodiscard]] const Storage& storage(int surface) const { return surfaces[surface].storage; }
};

// On a CPU, a custom kernel's mistake is its process's. So it runs in a child, on copies of its surfaces.
inline bool runs_kernels_apart(const DeviceTraits& device, const LoadOptions& options) {
  return device.kind == DeviceKind::cpu && !device.checks_memory && !options.in_process;
}

// Why the device cannot hold the surface; empty if it can.
std::string obstacle(const Storage& surface, const DeviceLimits& limits);

// Needs only the info of the job's image. Throws an Error that names the limit if the device cannot hold the plan.
Plan make_plan(const ImageInfo& source, const Job& job, const DeviceTraits& device, const LoadOptions& options = {});

}  // namespace clview
