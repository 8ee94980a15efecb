#include "compute/programs/program.hpp"

#include <algorithm>

#include "compute/device/pocl.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

KernelSignature signature_of(const cl::Kernel& kernel) {
  KernelSignature signature{.name = kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()};
  for (cl_uint i = 0; i < kernel.getInfo<CL_KERNEL_NUM_ARGS>(); ++i) {
    signature.arguments.push_back(
        {kernel.getArgInfo<CL_KERNEL_ARG_NAME>(i), kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(i),
         kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(i), kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(i)});
  }
  return signature;
}

}  // namespace

std::string with_original_lines(std::string_view log, std::string_view text) {
  constexpr std::string_view unnamed = "<kernel>:";
  const std::vector<std::string_view> lines = split(text, '\n');
  std::string result;
  for (std::size_t at = 0; (at = log.find(unnamed)) != std::string_view::npos;) {
    result += log.substr(0, at);
    log.remove_prefix(at + unnamed.size());
    const std::string_view digits = leading_word(log);
    const auto line = static_cast<std::size_t>(parse_number(digits).value_or(0));
    std::size_t mark = std::min(line, lines.size());
    while (mark > 0 && !(lines[mark - 1].starts_with("#line ") && lines[mark - 1].ends_with('"'))) --mark;
    if (mark == 0) {
      result += unnamed;
      continue;
    }
    const std::string_view directive = lines[mark - 1];
    const auto first = static_cast<std::size_t>(parse_number(words(directive)[1]).value_or(1));
    result += fmt::format("{}:{}", trim(directive.substr(directive.find('"')), "\""), first + line - mark - 1);
    log.remove_prefix(digits.size());
  }
  return result + std::string(log);
}

Program compile(const cl::Context& context, const Device& device, const std::string& text) {
  Program program{.handle = cl::Program(context, text)};
  try {
    // Oclgrind cannot run what its own compiler makes of an inlined function that returns a struct.
    const char* extra = device.checks_memory ? " -Dalways_inline=noinline" : "";
    program.handle.build({device.handle}, (std::string(build_options) + extra).c_str());
  } catch (const cl::Error& error) {
    if (const std::string problem = device.platform_name == pocl_platform ? problem_with_pocl_cache() : "";
        !problem.empty()) {
      throw Error("a kernel cannot be built: {}", problem);
    }
    if (error.err() != CL_BUILD_PROGRAM_FAILURE) throw;
    std::string log = program.handle.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle);
    log.erase(log.find_last_not_of(" \n") + 1);
    throw CompileError("a kernel failed to build on {} ({}):\n{}", device.name, error_name(error.err()),
                       with_original_lines(log, text));
  }
  if (program.handle.getInfo<CL_PROGRAM_NUM_KERNELS>() > 0) program.handle.createKernels(&program.kernels);
  for (const cl::Kernel& kernel : program.kernels) program.signatures.push_back(signature_of(kernel));
  return program;
}

ProgramBinary to_binary(const Program& program) {
  return {std::move(program.handle.getInfo<CL_PROGRAM_BINARIES>().at(0)), program.signatures};
}

Program from_binary(const cl::Context& context, const Device& device, const ProgramBinary& binary) {
  Program program{cl::Program(context, {device.handle}, {binary.code}), binary.signatures};
  program.handle.build({device.handle}, build_options);
  for (const KernelSignature& signature : binary.signatures)
    program.kernels.emplace_back(program.handle, signature.name.c_str());
  return program;
}

}  // namespace clview
