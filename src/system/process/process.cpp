#include "system/process/process.hpp"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace clview {
namespace {

// Calls send or recv until the bytes are through.
template <class Byte, class Transfer>
bool transfer_all(Transfer transfer, int socket, Byte* bytes, std::size_t size) {
  while (size > 0) {
    const ssize_t count = transfer(socket, bytes, size, MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    bytes += count;
    size -= count;
  }
  return true;
}

// A message is its length, then its bytes.
bool send_message(int socket, std::string_view message) {
  const std::size_t size = message.size();
  return transfer_all(send, socket, reinterpret_cast<const char*>(&size), sizeof size) &&
         transfer_all(send, socket, message.data(), size);
}

std::optional<std::string> receive_message(int socket) {
  std::size_t size = 0;
  if (!transfer_all(recv, socket, reinterpret_cast<char*>(&size), sizeof size)) return std::nullopt;
  std::string message(size, '\0');
  return transfer_all(recv, socket, message.data(), size) ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace

ChildProcess::ChildProcess(std::string argument, Priority priority) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(last_system_error(), "cannot connect to a child process");
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor childs_end(ends[1]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, childs_end.get(), STDIN_FILENO);
  for (const int output : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, output, "/dev/null", O_WRONLY, 0);
  // In its own process group, Ctrl-C is the parent's to handle, and a kill reaches its linker too.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string program = "/proc/self/exe";
  const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
  const int failure = posix_spawn(&id_, program.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw std::system_error(failure, std::generic_category(), "cannot start a child process");
  if (priority == Priority::lowest) setpriority(PRIO_PGRP, id_, 19);
}

ChildProcess::~ChildProcess() {
  kill(-id_, SIGKILL);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::optional<std::string> ChildProcess::ask(std::string_view request, const std::stop_token& stop) {
  const std::stop_callback hang_up(stop, [this] { shutdown(socket_.get(), SHUT_RDWR); });
  return send_message(socket_.get(), request) ? receive_message(socket_.get()) : std::nullopt;
}

void answer_parent(const std::function<std::string(const std::string&)>& answer) {
  while (const auto request = receive_message(STDIN_FILENO)) send_message(STDIN_FILENO, answer(*request));
}

void set_environment_default(const char* name, const char* value) noexcept { setenv(name, value, 0); }

bool may_use_every_core() noexcept {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) == sysconf(_SC_NPROCESSORS_ONLN);
}

void give_way_to_other_threads() noexcept {
  setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + 5);
}

}  // namespace clview
