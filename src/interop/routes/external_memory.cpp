// external-memory: Vulkan allocates an image and exports it as file descriptors. GL imports one as a texture and
// OpenCL another as an image, so the two need no knowledge of each other. Vulkan does no other work.
#include "interop/routes/external_memory.hpp"

#include "interop/routes/device_uuid.hpp"
#include "interop/routes/vulkan_exporter.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

using GlMemory = GlHandle<glDeleteMemoryObjectsEXT>;
using GlSemaphore = GlHandle<glDeleteSemaphoresEXT>;
using HandOver = cl_int CL_API_CALL(cl_command_queue, cl_uint, const cl_mem*, cl_uint, const cl_event*, cl_event*);

// What the route's textures have in common.
struct Link {
  cl::CommandQueue queue;
  HandOver* acquire = nullptr;
  HandOver* release = nullptr;
  std::unique_ptr<VulkanExporter> vulkan;
  GlSemaphore semaphore;  // none where GL has no GL_EXT_semaphore_fd
};

// Step 1: check that both sides can import, and that all three APIs mean the same GPU.
std::shared_ptr<Link> connect(const Device& device, const cl::CommandQueue& queue) {
  if (!lists_extension(device, "cl_khr_external_memory_opaque_fd")) {
    throw Error("the OpenCL device lacks cl_khr_external_memory_opaque_fd");
  }
  if (GLAD_GL_EXT_memory_object_fd == 0) throw Error("the OpenGL driver lacks GL_EXT_memory_object_fd");
  const std::optional<Uuid> uuid = uuid_shared_with_gl(device);
  if (!uuid) throw Error("the window is drawn by another device (the UUIDs differ)");

  auto link = std::make_shared<Link>();
  link->queue = queue;
  link->acquire = extension_function<HandOver>(device, "clEnqueueAcquireExternalMemObjectsKHR");
  link->release = extension_function<HandOver>(device, "clEnqueueReleaseExternalMemObjectsKHR");
  const bool semaphores = GLAD_GL_EXT_semaphore_fd != 0;
  link->vulkan = start_vulkan(*uuid, semaphores);
  if (semaphores) {
    link->semaphore = GlSemaphore{gl_generate(glGenSemaphoresEXT)};
    Descriptor descriptor = link->vulkan->export_semaphore();
    glImportSemaphoreFdEXT(link->semaphore, GL_HANDLE_TYPE_OPAQUE_FD_EXT, descriptor.get());
    check_gl("glImportSemaphoreFdEXT");
    descriptor.release();
  }
  return link;
}

// Step 2: import the memory into GL, and lay a texture over it. An import that succeeds takes the descriptor.
GlMemory import_into_gl(const ExportedImage& exported) {
  GlMemory memory{gl_generate(glCreateMemoryObjectsEXT)};
  Descriptor descriptor = exported.export_memory();
  glImportMemoryFdEXT(memory, exported.bytes(), GL_HANDLE_TYPE_OPAQUE_FD_EXT, descriptor.get());
  check_gl("glImportMemoryFdEXT");
  descriptor.release();
  return memory;
}

GlTexture texture_over(const GlMemory& memory, Size size, Depth depth) {
  GlTexture texture = make_texture();  // its tiling is optimal by default, like the Vulkan image's
  glTexStorageMem2DEXT(GL_TEXTURE_2D, 1, texture_format(depth).internal_format, size.width, size.height, memory, 0);
  check_gl("glTexStorageMem2DEXT");
  return texture;
}

// Step 3: import the same memory into OpenCL.
cl::Image2D import_into_cl(const ExportedImage& exported, const cl::Context& context, Size size, Depth depth) {
  constexpr std::array<cl_channel_type, 3> channel_types{CL_UNORM_INT8, CL_UNORM_INT16, CL_FLOAT};
  const cl_image_format format{CL_RGBA, channel_types.at(static_cast<int>(depth))};
  cl_image_desc shape{};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = size.width;
  shape.image_height = size.height;

  Descriptor descriptor = exported.export_memory();
  const std::array<cl_mem_properties, 3> properties{CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR,
                                                    static_cast<cl_mem_properties>(descriptor.get()), 0};
  cl_int code = CL_SUCCESS;
  cl::Image2D image(
      clCreateImageWithProperties(context(), properties.data(), CL_MEM_READ_WRITE, &format, &shape, nullptr, &code));
  check_cl(code, "clCreateImageWithProperties");
  descriptor.release();
  return image;
}

class ImportedTexture final : public RouteTexture {
 public:
  ImportedTexture(std::shared_ptr<Link> link, Size size, Depth depth)
      : link_(std::move(link)),
        exported_(link_->vulkan->allocate(size, depth)),
        memory_(import_into_gl(*exported_)),
        texture_(texture_over(memory_, size, depth)),
        image_(import_into_cl(*exported_, link_->queue.getInfo<CL_QUEUE_CONTEXT>(), size, depth)) {}

  [[nodiscard]] GLuint texture() const override { return texture_; }

  // Step 4, each frame: the host orders the two APIs by waiting for each in turn. GL also signals a semaphore and
  // later waits for it, because that is GL's only way to lend a texture in a known layout and to see outside writes.
  void fill(Size /*size*/, const Producer& producer) override {
    fence_gl(glSignalSemaphoreEXT);
    glFinish();
    then_always([&] { run_opencl(producer); }, [&] { fence_gl(glWaitSemaphoreEXT); });
    glFinish();  // another context may draw it
  }

 private:
  void fence_gl(PFNGLSIGNALSEMAPHOREEXTPROC signal_or_wait) const {
    const GLuint texture = texture_;
    const GLenum layout = GL_LAYOUT_GENERAL_EXT;
    if (link_->semaphore != 0) signal_or_wait(link_->semaphore, 0, nullptr, 1, &texture, &layout);
  }

  void run_opencl(const Producer& producer) {
    const cl::CommandQueue& queue = link_->queue;
    check_cl(link_->acquire(queue(), 1, &image_(), 0, nullptr, nullptr), "clEnqueueAcquireExternalMemObjectsKHR");
    const auto hand_back = [&] {
      const cl_int code = link_->release(queue(), 1, &image_(), 0, nullptr, nullptr);
      queue.finish();
      check_cl(code, "clEnqueueReleaseExternalMemObjectsKHR");
    };
    then_always([&] { producer.enqueue_into(image_); }, hand_back);
  }

  // Each is built on those above it, and is released before them.
  std::shared_ptr<Link> link_;
  std::unique_ptr<ExportedImage> exported_;
  GlMemory memory_;
  GlTexture texture_;
  cl::Image2D image_;
};

}  // namespace

TextureMaker open_external_memory(const Device& device, const cl::CommandQueue& queue) {
  return [link = connect(device, queue)](Size size, Depth depth) {
    return std::make_unique<ImportedTexture>(link, size, depth);
  };
}

}  // namespace clview
