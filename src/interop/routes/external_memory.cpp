// external-memory: Vulkan allocates an image and exports it as file descriptors. GL imports one as a texture and
// OpenCL another as an image, so the two need no knowledge of each other. Vulkan does no other work.
#include "interop/device_choice.hpp"
#include "interop/gl/api.hpp"
#include "interop/routes/route_texture.hpp"
#include "interop/routes/vulkan_exporter.hpp"
#include "system/then_always.hpp"

namespace clview::interop {
namespace {

void delete_memory(unsigned name) { GL_EXTENSION(glDeleteMemoryObjectsEXT)(1, &name); }
void delete_semaphore(unsigned name) { GL_EXTENSION(glDeleteSemaphoresEXT)(1, &name); }
using GlMemory = GlHandle<delete_memory>;
using GlSemaphore = GlHandle<delete_semaphore>;
using HandOver = cl_int CL_API_CALL(cl_command_queue, cl_uint, const cl_mem*, cl_uint, const cl_event*, cl_event*);

// What the route's textures have in common.
struct Link {
  Connection opencl;
  HandOver* acquire = nullptr;
  HandOver* release = nullptr;
  std::unique_ptr<VulkanExporter> vulkan;
  GlSemaphore semaphore;  // none where GL has no GL_EXT_semaphore_fd
};

// Step 1: check that both sides can import, and that all three APIs mean the same GPU.
std::shared_ptr<Link> connect(const Connection& opencl) {
  cl_device_id device = opencl.device;
  if (!lists_extension(device, "cl_khr_external_memory_opaque_fd")) {
    throw Error("the OpenCL device lacks cl_khr_external_memory_opaque_fd");
  }
  if (!has_gl_extension("GL_EXT_memory_object_fd")) throw Error("the OpenGL driver lacks GL_EXT_memory_object_fd");
  const std::optional<Uuid> uuid = uuid_shared_with_gl(device);
  if (!uuid) throw Error("the window is drawn by another device (the UUIDs differ)");

  auto link = std::make_shared<Link>();
  link->opencl = opencl;
  link->acquire = extension_function<HandOver>(device, "clEnqueueAcquireExternalMemObjectsKHR");
  link->release = extension_function<HandOver>(device, "clEnqueueReleaseExternalMemObjectsKHR");
  const bool semaphores = has_gl_extension("GL_EXT_semaphore_fd");
  link->vulkan = start_vulkan(*uuid, semaphores);
  if (semaphores) {
    link->semaphore = GlSemaphore{gl_generate(GL_EXTENSION(glGenSemaphoresEXT))};
    Descriptor descriptor = link->vulkan->export_semaphore();
    GL_EXTENSION(glImportSemaphoreFdEXT)(link->semaphore, GL_HANDLE_TYPE_OPAQUE_FD_EXT, descriptor.get());
    check_gl("glImportSemaphoreFdEXT");
    descriptor.release();
  }
  return link;
}

// Step 2: import the memory into GL, and lay a texture over it. An import that succeeds takes the descriptor.
GlMemory import_into_gl(const ExportedImage& exported) {
  GlMemory memory{gl_generate(GL_EXTENSION(glCreateMemoryObjectsEXT))};
  Descriptor descriptor = exported.export_memory();
  GL_EXTENSION(glImportMemoryFdEXT)(memory, exported.bytes(), GL_HANDLE_TYPE_OPAQUE_FD_EXT, descriptor.get());
  check_gl("glImportMemoryFdEXT");
  descriptor.release();
  return memory;
}

GlTexture texture_over(const GlMemory& memory, Shape shape) {
  GlTexture texture = make_texture();  // its tiling is optimal by default, like the Vulkan image's
  GL_EXTENSION(glTexStorageMem2DEXT)
  (GL_TEXTURE_2D, 1, texture_format(shape.format).internal_format, shape.width, shape.height, memory, 0);
  check_gl("glTexStorageMem2DEXT");
  return texture;
}

// Step 3: import the same memory into OpenCL.
ClImage import_into_cl(const ExportedImage& exported, cl_context context, Shape shape) {
  const cl_image_format format = image_format(shape);
  const cl_image_desc description = image_description(shape);
  Descriptor descriptor = exported.export_memory();
  const std::array<cl_mem_properties, 3> properties{CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR,
                                                    static_cast<cl_mem_properties>(descriptor.get()), 0};
  ClImage image(CL_CHECKED(clCreateImageWithProperties, context, properties.data(), CL_MEM_READ_WRITE, &format,
                           &description, nullptr));
  descriptor.release();
  return image;
}

class ImportedTexture final : public RouteTexture {
 public:
  ImportedTexture(std::shared_ptr<Link> link, Shape shape)
      : RouteTexture(shape),
        link_(std::move(link)),
        exported_(link_->vulkan->allocate(shape)),
        memory_(import_into_gl(*exported_)),
        texture_(texture_over(memory_, shape)),
        image_(import_into_cl(*exported_, link_->opencl.context.get(), shape)) {}

  [[nodiscard]] unsigned texture() const override { return texture_; }

  // Step 4, each frame: the host orders the two APIs by waiting for each in turn. GL also signals a semaphore and
  // later waits for it, because that is GL's only way to lend a texture in a known layout and to see outside writes.
  void write(const Enqueue& enqueue) override {
    fence_gl(GL_EXTENSION(glSignalSemaphoreEXT));
    glFinish();
    then_always([&] { run_opencl(enqueue); }, [&] { fence_gl(GL_EXTENSION(glWaitSemaphoreEXT)); });
    glFinish();  // another context may draw it
  }

 private:
  void fence_gl(PFNGLSIGNALSEMAPHOREEXTPROC signal_or_wait) const {
    const GLuint texture = texture_;
    const GLenum layout = GL_LAYOUT_GENERAL_EXT;
    if (link_->semaphore != 0) signal_or_wait(link_->semaphore, 0, nullptr, 1, &texture, &layout);
  }

  void run_opencl(const Enqueue& enqueue) {
    cl_command_queue queue = link_->opencl.queue.get();
    cl_mem image = image_.get();
    check_cl(link_->acquire(queue, 1, &image, 0, nullptr, nullptr), "clEnqueueAcquireExternalMemObjectsKHR");
    const auto hand_back = [&] {
      const cl_int code = link_->release(queue, 1, &image, 0, nullptr, nullptr);
      check_cl(clFinish(queue), "clFinish");
      check_cl(code, "clEnqueueReleaseExternalMemObjectsKHR");
    };
    then_always([&] { enqueue(image); }, hand_back);
  }

  // Each is built on those above it, and is released before them.
  std::shared_ptr<Link> link_;
  std::unique_ptr<ExportedImage> exported_;
  GlMemory memory_;
  GlTexture texture_;
  ClImage image_;
};

}  // namespace

TextureMaker open_external_memory(const Connection& opencl) {
  return [link = connect(opencl)](Shape shape) { return std::make_unique<ImportedTexture>(link, shape); };
}

}  // namespace clview::interop
