#pragma once

#include <optional>
#include <vector>

#include "common/arguments.h"
#include "compute/device/device.hpp"
#include "compute/method.hpp"
#include "compute/routine.hpp"
#include "core/filters/operation.hpp"
#include "core/image/image.hpp"

namespace clview {

enum class Memory { image, buffer };

// RGBA pixels on the device.
struct Storage {
  Size size;
  Depth depth = Depth::u8;
  Memory memory = Memory::image;

  [[nodiscard]] std::size_t bytes() const { return size.pixels() * rgba(depth).pixel_bytes(); }
  bool operator==(const Storage&) const = default;
};

// One launch. Surfaces are positions in Plan::surfaces.
struct Pass {
  Routine routine = Routine::convert;
  int source = 0;
  int original = 0;
  int target = 0;
  int filter_index = -1;
  kernel::Arguments arguments{};
  std::vector<float> constants;
  std::optional<CustomKernel> custom;
};

// A chain as passes. The first surface is the image, and the last pass's target is the result.
struct Plan {
  Method method = Method::direct;
  std::vector<Storage> surfaces;
  std::vector<Pass> passes;
  ImageInfo output;

  [[nodiscard]] int result() const { return passes.back().target; }

  int add_surface(Size size, Depth depth);

  // The pass fills in its surfaces' sizes, and finishes with a plain copy of the sum.
  [[nodiscard]] Pass make_pass(Routine routine, int source, int target) const;
  Pass& add_pass(Routine routine, int source, int target) {
    return passes.emplace_back(make_pass(routine, source, target));
  }
};

kernel::Surface describe(const Storage& surface);

// Why the device cannot hold the surface; empty if it can.
std::string obstacle(const Storage& surface, const DeviceLimits& limits);

// Throws an Error that names the limit if the device cannot hold the plan.
Plan make_plan(const ImageInfo& source, const Chain& chain, const ChainSettings& settings, Method method,
               const Device& device);

}  // namespace clview
