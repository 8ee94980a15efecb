#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "system/files/descriptor.hpp"

namespace clview {

enum class Priority { normal, lowest };

// This program, run again with one argument, answering requests until this object goes. What it prints is dropped.
class ChildProcess {
 public:
  ChildProcess(std::string argument, Priority priority);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // Nothing if the child died, or a stop came; either way it takes no more requests.
  std::optional<std::string> ask(std::string_view request, const std::stop_token& stop);

 private:
  Descriptor socket_;
  int id_ = 0;
};

// The child's side. Returns when the parent has gone.
void answer_parent(const std::function<std::string(const std::string&)>& answer);

// Sets a variable unless the user has. Not safe while other threads run.
void set_environment_default(const char* name, const char* value) noexcept;

// False under taskset, or in a container with some of the cores.
bool may_use_every_core() noexcept;

// Lowers the priority of this thread, and of the threads that it starts from now on.
void give_way_to_other_threads() noexcept;

}  // namespace clview
