#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "compute/device/device.hpp"
#include "core/image/image.hpp"
#include "interop/gl/texture.hpp"
#include "system/error.hpp"
#include "system/then_always.hpp"

namespace clview {

// Where a frame's pixels come from. A route calls one of the two.
struct Producer {
  std::function<void(const cl::Image&)> enqueue_into;  // at the top left, if the image is larger
  std::function<std::span<const std::byte>()> run_and_map;
};

// A GL texture of one size and depth, and one route's way of filling it.
class RouteTexture {
 public:
  RouteTexture() = default;
  RouteTexture(const RouteTexture&) = delete;
  RouteTexture& operator=(const RouteTexture&) = delete;
  virtual ~RouteTexture() = default;

  [[nodiscard]] virtual GLuint texture() const = 0;

  // Puts a picture of this size at the top left. Any GL context that used the texture must have called glFinish since.
  // It returns once they may all use it again.
  virtual void fill(Size size, const Producer& producer) = 0;
};

// An open route. Its textures may outlive it.
using TextureMaker = std::function<std::unique_ptr<RouteTexture>(Size, Depth)>;

void check_cl(cl_int code, const char* call);

bool lists_extension(const Device& device, std::string_view extension);

template <class Function>
Function* extension_function(const Device& device, const char* name) {
  void* address = clGetExtensionFunctionAddressForPlatform(device.platform(), name);
  if (address == nullptr) throw Error("the OpenCL driver has no {}", name);
  return reinterpret_cast<Function*>(address);
}

// Throws unless patterns that OpenCL writes come back from GL unchanged, at every depth.
// Drivers have been seen to accept every call and deliver zeros.
void self_test(const TextureMaker& make_route_texture, const cl::CommandQueue& queue);

}  // namespace clview
