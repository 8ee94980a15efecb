#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compute/device/device.hpp"

namespace clview {

// The text of a file under kernels/, by its name alone.
std::string_view kernel_file(std::string_view file_name);

// What to compile: `text`, followed by a built-in file if one is named.
struct ProgramSource {
  std::string text;
  std::string file;
  bool lasting = false;  // one of the few general kernels, which stay in memory

  bool operator==(const ProgramSource&) const = default;
};

// With the built-in file's includes expanded.
std::string full_text(const ProgramSource& source);

struct KernelArgument {
  std::string name;
  std::string type;
  cl_uint address_space = 0;
  cl_uint access = 0;
};

struct KernelSignature {
  std::string name;
  std::vector<KernelArgument> arguments;
};

// What a build leaves for later. Drivers need not describe the arguments of a program that came from a binary.
struct ProgramBinary {
  std::vector<std::uint8_t> code;
  std::vector<KernelSignature> signatures;
};

struct Program {
  cl::Program handle;
  std::vector<KernelSignature> signatures;
  std::vector<cl::Kernel> kernels;  // in the same order
};

// No -cl-std: the default is OpenCL C 1.2 or a superset, and PoCL 7 loses its image functions when asked for 1.2.
inline constexpr const char* build_options = "-cl-kernel-arg-info -w";

// NVIDIA's compiler ignores #line in its messages, and says <kernel>:N. This gives each the file and line it came from.
std::string with_original_lines(std::string_view log, std::string_view text);

// Throws an Error with the compiler's log.
Program compile(const cl::Context& context, const Device& device, const std::string& text);

ProgramBinary to_binary(const Program& program);

// Throws cl::Error if the driver refuses it.
Program from_binary(const cl::Context& context, const Device& device, const ProgramBinary& binary);

}  // namespace clview
