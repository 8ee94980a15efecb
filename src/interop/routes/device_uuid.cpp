#include "interop/routes/device_uuid.hpp"

#include <glad/gl.h>

namespace clview {

std::optional<Uuid> uuid_shared_with_gl(const Device& device) {
  Uuid wanted{};
  if (GLAD_GL_EXT_memory_object == 0 ||
      clGetDeviceInfo(device.handle(), CL_DEVICE_UUID_KHR, wanted.size(), wanted.data(), nullptr) != CL_SUCCESS) {
    return std::nullopt;
  }
  GLint count = 0;
  glGetIntegerv(GL_NUM_DEVICE_UUIDS_EXT, &count);
  for (GLint index = 0; index < count; ++index) {
    Uuid uuid{};
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, index, uuid.data());
    if (uuid == wanted) return uuid;
  }
  return std::nullopt;
}

}  // namespace clview
