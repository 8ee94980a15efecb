#pragma once

#include <memory>

#include "compute/device/device.hpp"

namespace clview {

class ProgramCache;

// Where a build that someone waits for runs. A driver that compiles stalls the other threads of its process, so a
// program with a window compiles in a child.
enum class Compiler { in_process, child };

// One device in use: its context, an in-order queue with profiling, and its programs. For one thread at a time.
class Session {
 public:
  // Pass a queue if its context needs properties, as for GL sharing. Throws Error if the device has no image support.
  explicit Session(Device device, Compiler compiler = Compiler::in_process, cl::CommandQueue queue = {});
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const cl::Context& context() const { return context_; }
  [[nodiscard]] const cl::CommandQueue& queue() const { return queue_; }
  ProgramCache& programs() { return *programs_; }

 private:
  Device device_;
  cl::Context context_;
  cl::CommandQueue queue_;
  std::unique_ptr<ProgramCache> programs_;
};

// Background builds run in a child, and on a CPU so do users' kernels: this program, with one of these arguments.
inline constexpr std::string_view build_child_argument = "--internal-build";
inline constexpr std::string_view kernel_child_argument = "--internal-kernels";
int run_build_child();
int run_kernel_child();

// main calls this before it parses anything. Returns the exit status if the program was started as such a child.
inline std::optional<int> run_as_child(int argc, const char* const* argv) {
  if (argc == 2 && argv[1] == build_child_argument) return run_build_child();
  if (argc == 2 && argv[1] == kernel_child_argument) return run_kernel_child();
  return std::nullopt;
}

}  // namespace clview
