#include "system/process/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <thread>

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
  return transfer_all(::send, socket, reinterpret_cast<const char*>(&size), sizeof size) &&
         transfer_all(::send, socket, message.data(), size);
}

std::optional<std::string> receive_message(int socket) {
  std::size_t size = 0;
  if (!transfer_all(recv, socket, reinterpret_cast<char*>(&size), sizeof size)) return std::nullopt;
  std::string message(size, '\0');
  return transfer_all(recv, socket, message.data(), size) ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace

ChildProcess::ChildProcess(std::string argument, Priority priority, ChildOutput output) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(last_system_error(), "cannot connect to a child process");
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor childs_end(ends[1]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, childs_end.get(), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  if (output == ChildOutput::dropped) posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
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
  send(request);
  return receive();
}

void ChildProcess::send(std::string_view request) { send_message(socket_.get(), request); }

bool ChildProcess::has_answered(std::chrono::milliseconds wait) const {
  pollfd answer{socket_.get(), POLLIN, 0};
  return poll(&answer, 1, static_cast<int>(wait.count())) > 0;
}

std::optional<std::string> ChildProcess::receive() { return receive_message(socket_.get()); }

std::string ChildProcess::how_it_ended() const {
  siginfo_t end{};
  while (waitid(P_PID, id_, &end, WEXITED | WNOWAIT) < 0 && errno == EINTR) continue;
  return end.si_code == CLD_EXITED ? "exit status " + std::to_string(end.si_status) : sigdescr_np(end.si_status);
}

void end_with_parent() {
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  std::signal(SIGTTOU, SIG_IGN);  // it may print to the terminal, though its group is not the foreground one
  std::thread([] {
    pollfd hang_up{STDIN_FILENO, POLLRDHUP, 0};
    while (poll(&hang_up, 1, -1) < 0) continue;
    std::_Exit(0);
  }).detach();
}

void answer_parent(const std::function<std::string(const std::string&)>& answer) {
  while (const auto request = receive_message(STDIN_FILENO)) send_message(STDIN_FILENO, answer(*request));
}

std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::optional<int> run_program(std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t id = 0;
  if (posix_spawnp(&id, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0) return std::nullopt;
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) continue;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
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
