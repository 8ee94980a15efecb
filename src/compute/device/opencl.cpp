#include "compute/device/opencl.hpp"

#include <new>

namespace clview {

std::string describe(const std::exception& error) {
  if (const auto* failed = dynamic_cast<const cl::Error*>(&error)) {
    return failure_text(failed->what(), failed->err()) + "; `clview devices` lists other devices to try";
  }
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return "out of memory";
  return error.what();
}

}  // namespace clview
