#include "compute/programs/build_child.hpp"

#include "compute/device/session.hpp"
#include "compute/programs/binary_store.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

// Compilers keep some memory from every build.
constexpr int builds_per_process = 100;

}  // namespace

// A request is the device's index on one line, then the text. The answer is the binary, or a message.
ProgramBinary BuildChild::build(const Device& device, const std::string& text, const std::stop_token& stop) {
  if (!process_ || ++builds_ % builds_per_process == 0) process_.emplace(std::string(build_child_argument), priority_);
  const auto answer = process_->ask(fmt::format("{}\n{}", device.index, text), stop);
  if (!answer) {
    end();
    throw Error("the OpenCL compiler of {} crashed on this kernel", device.name);
  }
  if (auto binary = deserialise(*answer)) return std::move(*binary);
  throw Error("{}", *answer);
}

void BuildChild::warm_up(const Device& device, const std::stop_token& stop) {
  if (process_) return;
  try {
    build(device, "kernel void start(write_only image2d_t image) { write_imagef(image, (int2)0, (float4)0); }", stop);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a build that someone needs will report it
  }
}

int run_build_child() {
  cl::Context context;
  answer_parent([&](const std::string& request) {
    try {
      const std::size_t line_end = request.find('\n');
      const Device device = choose_device(list_platforms(), request.substr(0, line_end));
      if (context() == nullptr) context = cl::Context(device.handle);
      return serialise(to_binary(compile(context, device, request.substr(line_end + 1))));
    } catch (const std::exception& error) {
      return describe(error);
    }
  });
  return 0;
}

}  // namespace clview
