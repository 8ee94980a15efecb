#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "compute/programs/program.hpp"
#include "system/process/process.hpp"

namespace clview {

// Compiles in another process. A thread is not enough: PoCL and NVIDIA's driver both hold a lock while they compile,
// which stops the frames of every other thread. The process is kept, since its first build is by far its slowest.
class BuildChild {
 public:
  explicit BuildChild(Priority priority) : priority_(priority) {}

  // Throws CompileError, or an Error if the process dies twice over this text.
  ProgramBinary build(const Device& device, const std::string& text, const std::stop_token& stop);

  // Gets the slow first build over with, unless the process is running already.
  void warm_up(const Device& device, const std::stop_token& stop);
  void end() { process_.reset(); }

 private:
  Priority priority_;
  std::optional<ChildProcess> process_;
  int builds_ = 0;
};

}  // namespace clview
