#include "system/process/shared_memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "system/error.hpp"

namespace clview {

SharedMemory::SharedMemory(std::size_t bytes) {
  Descriptor file(memfd_create("clview", MFD_CLOEXEC));
  if (!file || ftruncate(file.get(), static_cast<off_t>(bytes)) != 0)
    throw Error("cannot share {} MB of memory: {}", bytes >> 20, last_system_error().message());
  map(std::move(file), bytes);
}

SharedMemory SharedMemory::open(const std::string& name) {
  Descriptor file(::open(name.substr(0, name.find(' ')).c_str(), O_RDWR | O_CLOEXEC));
  const off_t bytes = lseek(file.get(), 0, SEEK_END);
  SharedMemory memory;
  memory.map(std::move(file), bytes);
  return memory;
}

std::string SharedMemory::name() const { return fmt::format("/proc/{}/fd/{} {}", getpid(), file_.get(), size_); }

void SharedMemory::map(Descriptor file, std::size_t bytes) {
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (start == MAP_FAILED) throw Error("cannot share memory: {}", last_system_error().message());
  file_ = std::move(file);
  start_ = {static_cast<std::byte*>(start), [bytes](std::byte* mapped) { munmap(mapped, bytes); }};
  size_ = bytes;
}

}  // namespace clview
