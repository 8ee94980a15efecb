#include "system/process.hpp"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

namespace clview {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

// Files, unlike pipes, need nobody to keep reading.
File temporary_file(std::string_view content) {
  File file(std::tmpfile());
  if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  }
  return file;
}

// The child leads its own process group, so that Ctrl-C is the parent's to handle and a kill reaches its linker too.
pid_t spawn_self(std::string argument, std::FILE* input, std::FILE* output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string program = "/proc/self/exe";
  const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
  pid_t child = 0;
  const int failure = posix_spawn(&child, program.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw std::system_error(failure, std::generic_category(), "cannot start a child process");
  return child;
}

}  // namespace

ChildResult run_self(const std::string& argument, std::string_view input, Priority priority,
                     const std::stop_token& stop) {
  const File output = temporary_file("");
  const pid_t child = spawn_self(argument, temporary_file(input).get(), output.get());
  if (priority == Priority::lowest) setpriority(PRIO_PGRP, child, 19);
  siginfo_t end{};
  {
    // WNOWAIT keeps the child's number taken for as long as a stop could use it.
    const std::stop_callback kill_on_stop(stop, [child] { kill(-child, SIGKILL); });
    while (waitid(P_PID, child, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
  }
  waitpid(child, nullptr, 0);

  ChildResult result{end.si_code == CLD_EXITED ? end.si_status : -1};
  std::array<char, 65536> block{};
  for (ssize_t count = 0;
       (count = pread(fileno(output.get()), block.data(), block.size(), std::ssize(result.output))) > 0;) {
    result.output.append(block.data(), count);
  }
  return result;
}

void set_environment_default(const char* name, const char* value) noexcept { setenv(name, value, 0); }

bool may_use_every_core() noexcept {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) == sysconf(_SC_NPROCESSORS_ONLN);
}

std::filesystem::path user_cache_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache == '/') return cache;
  const char* home = std::getenv("HOME");
  return home != nullptr ? std::filesystem::path(home) / ".cache" : std::filesystem::path();
}

}  // namespace clview
