#pragma once

#include <cstdint>
#include <memory>

#include "core/image/image.hpp"
#include "interop/routes/device_uuid.hpp"
#include "system/files/descriptor.hpp"

namespace clview {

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
  [[nodiscard]] virtual std::unique_ptr<ExportedImage> allocate(Size size, Depth depth) const = 0;
  [[nodiscard]] virtual Descriptor export_semaphore() const = 0;
};

// Loads Vulkan through GLFW, which must be running. Throws the reason if the build or the machine has no Vulkan.
std::unique_ptr<VulkanExporter> start_vulkan(const Uuid& gpu, bool semaphores);

}  // namespace clview
