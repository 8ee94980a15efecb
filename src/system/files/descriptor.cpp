#include "system/files/descriptor.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

namespace clview {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::error_code last_system_error() { return {errno, std::generic_category()}; }

std::error_code write_all(int descriptor, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes = bytes.subspan(count);
    } else if (errno == EAGAIN) {  // a parent may hand over a non-blocking pipe
      pollfd writable{.fd = descriptor, .events = POLLOUT};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return last_system_error();
    }
  }
  return {};
}

}  // namespace clview
