#pragma once

#include <cstddef>
#include <span>
#include <system_error>
#include <utility>

namespace clview {

// Owns an open file descriptor, or none.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  void release() { number_ = -1; }  // once something else has taken it over
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

std::error_code last_system_error();

// Carries on after short and interrupted writes.
std::error_code write_all(int descriptor, std::span<const std::byte> bytes);

}  // namespace clview
