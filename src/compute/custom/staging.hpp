#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "compute/custom/binding.hpp"
#include "compute/device/memory.hpp"

#include "compute/custom/plain_images.hpp"

namespace clview {

// The device memory that a custom filter needs beside the chain's own, by name, and the moves into and out of it.
class Staging {
 public:
  static ProgramSource program_source(bool plain_images = false) {
    const ProgramSource source{.file = "custom/staging.cl"};
    return plain_images ? with_plain_images(source) : source;
  }

  // The program may be null if nothing is moved.
  Staging(const Session& session, std::shared_ptr<const Program> program, Border border, bool plain_images)
      : session_(session), program_(std::move(program)), border_(border), plain_images_(plain_images) {}

  // What the other holds serves this one, where it asks for the same.
  void take_over(const Staging& other) { spare_ = other.held_.empty() ? other.spare_ : other.held_; }
  void free_spare() { spare_.clear(); }

  // The same memory for the same arguments. It may hold anything.
  cl::Memory image(const std::string& name, Size size, Depth depth);
  cl::Memory memory_for(const std::string& name, const Layout& layout, Size size);
  cl::Memory table(const std::string& name, const RawBytes& bytes);

  void clear(const cl::Memory& memory, const Layout& layout, Size size) const;
  // `plane` is the colour that a layout of one channel gets, or -1 for the brightness.
  void pack(const cl::Memory& picture, const cl::Memory& staged, const Layout& layout, Size size, int plane) const;
  // From one staged picture, or from three planes. The source gives alpha where it is kept, or the layout has none.
  void unpack(std::span<const cl::Memory> staged, const Layout& layout, Size size, const cl::Memory& source,
              bool keeps_alpha, const cl::Memory& picture) const;

 private:
  cl::Memory hold(const std::string& key, const std::function<cl::Memory()>& make);
  void move(std::string_view direction, const std::vector<cl::Memory>& memory, const Layout& layout, Size size,
            int plane, bool keeps_alpha) const;

  const Session& session_;
  std::shared_ptr<const Program> program_;
  Border border_;
  bool plain_images_;
  std::map<std::string, cl::Memory> held_;
  std::map<std::string, cl::Memory> spare_;
};

// What a picture of this size takes up in the layout.
std::size_t staged_bytes(const Layout& layout, Size size, Depth native);

}  // namespace clview
