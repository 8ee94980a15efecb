#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "system/files/descriptor.hpp"

namespace clview {

enum class Priority { normal, lowest };

// Whether what a child prints on standard output goes where its parent's does.
enum class ChildOutput { dropped, shared };

// This program, run again with one argument, answering requests until this object goes.
class ChildProcess {
 public:
  ChildProcess(std::string argument, Priority priority, ChildOutput output = ChildOutput::dropped);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // Nothing if the child died, or a stop came; either way it takes no more requests.
  std::optional<std::string> ask(std::string_view request, const std::stop_token& stop);

  // The same in parts. A child that has died counts as having answered, with nothing.
  void send(std::string_view request);
  [[nodiscard]] bool has_answered(std::chrono::milliseconds wait) const;
  std::optional<std::string> receive();
  // Once it has died: the signal's name, or the exit status.
  [[nodiscard]] std::string how_it_ended() const;

 private:
  Descriptor socket_;
  int id_ = 0;
};

// The child's side. Returns when the parent has gone.
void answer_parent(const std::function<std::string(const std::string&)>& answer);

// For a child that may be stuck or crash: it ends when its parent does, and leaves no core file.
void end_with_parent();

std::filesystem::path own_program();

// Runs a program that is on the PATH, and waits for its exit status. Nothing if it cannot be started.
std::optional<int> run_program(std::vector<std::string> command);

// Sets a variable unless the user has. Not safe while other threads run.
void set_environment_default(const char* name, const char* value) noexcept;

// False under taskset, or in a container with some of the cores.
bool may_use_every_core() noexcept;

// Lowers the priority of this thread, and of the threads that it starts from now on.
void give_way_to_other_threads() noexcept;

}  // namespace clview
