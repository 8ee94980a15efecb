#pragma once

#include <utility>

// This includes no OpenGL header, so it serves code that uses a loader too.
namespace clview::interop {

// Owns one GL object, and converts to its name. The context must be current when it goes.
template <auto& Delete>
class GlHandle {
 public:
  GlHandle() = default;
  explicit GlHandle(unsigned name) : name_(name) {}
  GlHandle(GlHandle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  GlHandle& operator=(GlHandle&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlHandle() {
    if (name_ == 0) return;
    if constexpr (requires { Delete(name_); }) {
      Delete(name_);
    } else {
      Delete(1, &name_);
    }
  }

  operator unsigned() const { return name_; }

 private:
  unsigned name_ = 0;
};

// GlBuffer buffer{gl_generate(glGenBuffers)};
unsigned gl_generate(auto generate) {
  unsigned name = 0;
  generate(1, &name);
  return name;
}

}  // namespace clview::interop
