#include "compute/programs/build_child.hpp"

#include "compute/device/session.hpp"
#include "compute/programs/binary_store.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

// Compilers keep some memory from every build.
constexpr int builds_per_process = 100;

enum Mark : char { built = 'b', rejected = 'r', failed = 'f' };

}  // namespace

// A request is the device's index on one line, then the text. The answer is a mark, then the binary or a message.
ProgramBinary BuildChild::build(const Device& device, const std::string& text, const std::stop_token& stop) {
  // The process may have been killed, even while it was idle, through no fault of this kernel.
  for (int attempt = 0; attempt < 2 && !stop.stop_requested(); ++attempt) {
    if (!process_ || ++builds_ % builds_per_process == 0)
      process_.emplace(std::string(build_child_argument), priority_);
    const auto answer = process_->ask(fmt::format("{}\n{}", device.index, text), stop);
    if (!answer) {
      end();
      continue;
    }
    const std::string_view rest = std::string_view(*answer).substr(1);
    if (answer->front() == rejected) throw CompileError("{}", rest);
    if (answer->front() == failed) throw Error("{}", rest);
    return deserialise(rest).value();
  }
  throw Error("the OpenCL compiler of {} crashed on this kernel, or was killed; it is tried again at the next change",
              device.name);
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
      return char{built} + serialise(to_binary(compile(context, device, request.substr(line_end + 1))));
    } catch (const CompileError& error) {
      return char{rejected} + describe(error);
    } catch (const std::exception& error) {
      return char{failed} + describe(error);
    }
  });
  return 0;
}

}  // namespace clview
