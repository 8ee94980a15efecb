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

// Background builds run in a child: this program, with this first argument.
// main passes that call on to run_build_child before it parses anything.
inline constexpr std::string_view build_child_argument = "--internal-build";
int run_build_child();

}  // namespace clview
