#pragma once

#include <cstdint>
#include <memory>

#include "interop/device_choice.hpp"
#include "interop/shape.hpp"
#include "system/files/descriptor.hpp"

namespace clview::interop {

// An optimally tiled RGBA image in GPU memory. It must go before its exporter.
class ExportedImage {
 public:
  virtual ~ExportedImage() = default;
  [[nodiscard]] virtual std::uint64_t bytes() const = 0;
  [[nodiscard]] virtual Descriptor export_memory() const = 0;  // a new descriptor each time
};

// A Vulkan device that only makes objects for other APIs to import.
class VulkanExporter {
 public:
  virtual ~VulkanExporter() = default;
  [[nodiscard]] virtual std::unique_ptr<ExportedImage> allocate(Shape shape) const = 0;
  [[nodiscard]] virtual Descriptor export_semaphore() const = 0;
};

// Loads Vulkan. Throws the reason if the build or the machine has no Vulkan.
std::unique_ptr<VulkanExporter> start_vulkan(const Uuid& gpu, bool semaphores);

}  // namespace clview::interop
