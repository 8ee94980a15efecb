#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compute/device/device.hpp"
#include "compute/programs/source.hpp"
#include "system/error.hpp"

namespace clview {

// The source does not compile. The message holds the compiler's log.
struct CompileError : Error {
  using Error::Error;
};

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

// Throws CompileError, or cl::Error if the driver failed for another reason.
Program compile(const cl::Context& context, const Device& device, const std::string& text);

ProgramBinary to_binary(const Program& program);

// Throws cl::Error if the driver refuses it.
Program from_binary(const cl::Context& context, const Device& device, const ProgramBinary& binary);

}  // namespace clview
