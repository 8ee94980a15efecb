#include "interop/routes/vulkan_exporter.hpp"

#ifndef CLVIEW_HAVE_VULKAN

std::unique_ptr<clview::interop::VulkanExporter> clview::interop::start_vulkan(const Uuid& /*gpu*/,
                                                                               bool /*semaphores*/) {
  throw Error("this build has no Vulkan support (build it with libvulkan-dev installed)");
}

#else

#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <bit>
#include <type_traits>
#include <vector>

// Nothing links against Vulkan, so each call looks its function up. None is made in a steady frame.
#define VK(instance, function) reinterpret_cast<PFN_##function>(look_up(instance, #function))
#define VK_CHECKED(instance, function, ...) check(VK(instance, function)(__VA_ARGS__), #function)

namespace clview::interop {
namespace {

constexpr auto memory_handle_type = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

PFN_vkVoidFunction look_up(VkInstance instance, const char* name) {
  static void* const loader = dlopen("libvulkan.so.1", RTLD_LAZY);
  if (loader == nullptr) throw Error("Vulkan's loader was not found (install libvulkan1)");
  const auto address_of = reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(loader, "vkGetInstanceProcAddr"));
  const PFN_vkVoidFunction function = address_of(instance, name);
  if (function == nullptr) throw Error(std::string("the Vulkan driver has no ") + name);
  return function;
}

void check(VkResult result, const std::string& call) {
#define CLVIEW_FAIL_BY_NAME(code) \
  if (result == (code)) throw Error(call + " failed with " #code)
  CLVIEW_FAIL_BY_NAME(VK_ERROR_OUT_OF_HOST_MEMORY);
  CLVIEW_FAIL_BY_NAME(VK_ERROR_OUT_OF_DEVICE_MEMORY);
  CLVIEW_FAIL_BY_NAME(VK_ERROR_INITIALIZATION_FAILED);
  CLVIEW_FAIL_BY_NAME(VK_ERROR_DEVICE_LOST);
  CLVIEW_FAIL_BY_NAME(VK_ERROR_EXTENSION_NOT_PRESENT);
  CLVIEW_FAIL_BY_NAME(VK_ERROR_INCOMPATIBLE_DRIVER);
  CLVIEW_FAIL_BY_NAME(VK_ERROR_TOO_MANY_OBJECTS);
#undef CLVIEW_FAIL_BY_NAME
  if (result < 0) throw Error(call + " failed with Vulkan error " + std::to_string(result));
}

Owned<VkInstance> create_instance() {
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "clview", .apiVersion = VK_API_VERSION_1_1};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  VkInstance instance = nullptr;
  VK_CHECKED(nullptr, vkCreateInstance, &info, nullptr, &instance);
  return {instance, [destroy = VK(instance, vkDestroyInstance)](VkInstance old) { destroy(old, nullptr); }};
}

VkPhysicalDevice find_gpu(VkInstance instance, const Uuid& uuid) {
  std::uint32_t count = 0;
  VK_CHECKED(instance, vkEnumeratePhysicalDevices, instance, &count, nullptr);
  std::vector<VkPhysicalDevice> gpus(count);
  VK_CHECKED(instance, vkEnumeratePhysicalDevices, instance, &count, gpus.data());
  gpus.resize(count);
  for (VkPhysicalDevice gpu : gpus) {
    VkPhysicalDeviceIDProperties ids{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &ids};
    VK(instance, vkGetPhysicalDeviceProperties2)(gpu, &properties);
    if (std::equal(uuid.begin(), uuid.end(), ids.deviceUUID)) return gpu;
  }
  throw Error("no Vulkan device has this GPU's UUID (install its Vulkan driver)");
}

Owned<VkDevice> create_device(VkInstance instance, VkPhysicalDevice gpu, bool semaphores) {
  std::vector<const char*> extensions{VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME};
  if (semaphores) extensions.push_back(VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME);
  const float priority = 1;
  const VkDeviceQueueCreateInfo unused_queue{
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &unused_queue,
                                .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data()};
  VkDevice device = nullptr;
  VK_CHECKED(instance, vkCreateDevice, gpu, &info, nullptr, &device);
  return {device, [destroy = VK(instance, vkDestroyDevice)](VkDevice old) { destroy(old, nullptr); }};
}

// A bit for each memory type that lies on the GPU.
std::uint32_t device_local_types(VkInstance instance, VkPhysicalDevice gpu) {
  VkPhysicalDeviceMemoryProperties memory{};
  VK(instance, vkGetPhysicalDeviceMemoryProperties)(gpu, &memory);
  std::uint32_t types = 0;
  for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) != 0) types |= 1U << type;
  }
  return types;
}

// Owns an object that belongs to a device.
template <class Handle>
class Child {
 public:
  using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);
  Child(VkDevice device, Destroy destroy) : device_(device), destroy_(destroy) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { destroy_(device_, handle, nullptr); }

  Handle handle = VK_NULL_HANDLE;

 private:
  VkDevice device_;
  Destroy destroy_;
};

class VulkanImage final : public ExportedImage {
 public:
  VulkanImage(VkInstance instance, VkDevice device, std::uint32_t memory_types, Shape shape)
      : instance_(instance),
        device_(device),
        memory_(device, VK(instance, vkFreeMemory)),
        image_(device, VK(instance, vkDestroyImage)) {
    create_image(shape);
    bind_new_memory(memory_types);
  }

  [[nodiscard]] std::uint64_t bytes() const override { return needs_.size; }

  [[nodiscard]] Descriptor export_memory() const override {
    const VkMemoryGetFdInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, .memory = memory_.handle, .handleType = memory_handle_type};
    int descriptor = -1;
    VK_CHECKED(instance_, vkGetMemoryFdKHR, device_, &info, &descriptor);
    return Descriptor(descriptor);
  }

 private:
  void create_image(Shape shape) {
    constexpr std::array formats{VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R16G16B16A16_UNORM, VK_FORMAT_R32G32B32A32_SFLOAT};
    const VkExternalMemoryImageCreateInfo external{.sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO,
                                                   .handleTypes = memory_handle_type};
    // GL cannot be told how the image will be used, so GL_EXT_memory_object asks for every use, and a mutable format.
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .pNext = &external,
        .flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = formats.at(static_cast<int>(shape.format)),
        .extent = {static_cast<std::uint32_t>(shape.width), static_cast<std::uint32_t>(shape.height), 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                 VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                 VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT};
    VK_CHECKED(instance_, vkCreateImage, device_, &info, nullptr, &image_.handle);
    VK(instance_, vkGetImageMemoryRequirements)(device_, image_.handle, &needs_);
  }

  void bind_new_memory(std::uint32_t memory_types) {
    const std::uint32_t usable = memory_types & needs_.memoryTypeBits;
    if (usable == 0) throw Error("Vulkan cannot place a shared image in the GPU's memory");
    const VkExportMemoryAllocateInfo exported{.sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                              .handleTypes = memory_handle_type};
    const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                    .pNext = &exported,
                                    .allocationSize = needs_.size,
                                    .memoryTypeIndex = static_cast<std::uint32_t>(std::countr_zero(usable))};
    VK_CHECKED(instance_, vkAllocateMemory, device_, &info, nullptr, &memory_.handle);
    VK_CHECKED(instance_, vkBindImageMemory, device_, image_.handle, memory_.handle, 0);
  }

  VkInstance instance_;
  VkDevice device_;
  Child<VkDeviceMemory> memory_;
  Child<VkImage> image_;
  VkMemoryRequirements needs_{};
};

class VulkanDevice final : public VulkanExporter {
 public:
  VulkanDevice(const Uuid& uuid, bool semaphores)
      : instance_(create_instance()),
        gpu_(find_gpu(instance_.get(), uuid)),
        device_(create_device(instance_.get(), gpu_, semaphores)) {}

  [[nodiscard]] std::unique_ptr<ExportedImage> allocate(Shape shape) const override {
    return std::make_unique<VulkanImage>(instance_.get(), device_.get(), device_local_types(instance_.get(), gpu_),
                                         shape);
  }

  // The descriptor keeps the semaphore's state alive after Vulkan's own handle has gone.
  [[nodiscard]] Descriptor export_semaphore() const override {
    constexpr auto handle_type = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;
    const VkExportSemaphoreCreateInfo exported{.sType = VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                               .handleTypes = handle_type};
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &exported};
    Child<VkSemaphore> semaphore(device_.get(), VK(instance_.get(), vkDestroySemaphore));
    VK_CHECKED(instance_.get(), vkCreateSemaphore, device_.get(), &info, nullptr, &semaphore.handle);
    const VkSemaphoreGetFdInfoKHR request{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, .semaphore = semaphore.handle, .handleType = handle_type};
    int descriptor = -1;
    VK_CHECKED(instance_.get(), vkGetSemaphoreFdKHR, device_.get(), &request, &descriptor);
    return Descriptor(descriptor);
  }

 private:
  Owned<VkInstance> instance_;
  VkPhysicalDevice gpu_;
  Owned<VkDevice> device_;
};

}  // namespace

std::unique_ptr<VulkanExporter> start_vulkan(const Uuid& gpu, bool semaphores) {
  return std::make_unique<VulkanDevice>(gpu, semaphores);
}

}  // namespace clview::interop

#endif
