#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "system/files/descriptor.hpp"

namespace clview {

// Memory that another process of the same user can open by name, while this lives. It starts as zeros.
class SharedMemory {
 public:
  SharedMemory() = default;
  explicit SharedMemory(std::size_t bytes);
  static SharedMemory open(const std::string& name);

  [[nodiscard]] std::span<std::byte> bytes() const { return {start_.get(), size_}; }
  // It includes the size, so a larger one never has the name of one before it.
  [[nodiscard]] std::string name() const;

 private:
  void map(Descriptor file, std::size_t bytes);

  Descriptor file_;
  std::shared_ptr<std::byte> start_;
  std::size_t size_ = 0;
};

}  // namespace clview
