#pragma once

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include "system/files/files.hpp"

namespace clview::test {

// A file with no name, which never touches a disk.
class MemoryFile {
 public:
  [[nodiscard]] Descriptor descriptor() const { return Descriptor(dup(file_.get())); }
  [[nodiscard]] FileContents contents() const { return read_file(fmt::format("/proc/self/fd/{}", file_.get())); }

 private:
  Descriptor file_{memfd_create("test", 0)};
};

}  // namespace clview::test
