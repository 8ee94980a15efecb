#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/run/step.hpp"
#include "system/process/process.hpp"
#include "system/process/shared_memory.hpp"

// On a CPU device, users' kernels run in a child process, so that one which crashes or never ends can be survived.
// Pictures go both ways through shared memory.
namespace clview {

// It starts with the first run, and again after a crash.
struct KernelChild {
  std::optional<ChildProcess> process;
  SharedMemory memory;
};

// The programs are held only so that they stay in the cache.
std::unique_ptr<Step> make_child_step(const CustomPass& pass, const StepSource& source, std::string kernel_names,
                                      std::vector<std::shared_ptr<const Program>> programs);

}  // namespace clview
