#include "system/files/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "system/error.hpp"

namespace clview {
namespace {

// With the usual 64 KB, two processes take turns a hundred times a frame. It is harmless if this is no pipe.
void enlarge_pipe([[maybe_unused]] int descriptor) {
#ifdef F_SETPIPE_SZ
  fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

}  // namespace

bool is_terminal(StandardStream stream) { return isatty(static_cast<int>(stream)) == 1; }

InputStream::InputStream() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error("cannot open a pipe: {}", last_system_error().message());
  interrupt_receiver_ = Descriptor(ends[0]);
  interrupt_sender_ = Descriptor(ends[1]);
  enlarge_pipe(STDIN_FILENO);
}

std::size_t InputStream::read(std::span<std::byte> buffer) {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    std::array<pollfd, 2> waits{{{STDIN_FILENO, POLLIN, 0}, {interrupt_receiver_.get(), POLLIN, 0}}};
    if (poll(waits.data(), waits.size(), -1) < 0 && errno == EINTR) continue;
    if (waits[1].revents != 0) break;
    const ssize_t count = ::read(STDIN_FILENO, buffer.data() + filled, buffer.size() - filled);
    if (count == 0) break;
    if (count > 0) {
      filled += count;
    } else if (errno != EINTR && errno != EAGAIN) {
      throw Error("cannot read standard input: {}", last_system_error().message());
    }
  }
  return filled;
}

std::FILE* results_file() {
  static std::FILE* const file = [] {
    std::FILE* taken = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return taken != nullptr ? taken : stdout;
  }();
  return file;
}

Descriptor take_standard_output() { return Descriptor(fcntl(fileno(results_file()), F_DUPFD_CLOEXEC, 0)); }

OutputStream::OutputStream() : descriptor_(take_standard_output()) {
  std::signal(SIGPIPE, SIG_IGN);
  enlarge_pipe(descriptor_.get());
}

bool OutputStream::write(std::span<const std::byte> bytes) const {
  const std::error_code error = write_all(descriptor_.get(), bytes);
  if (error && error != std::errc::broken_pipe) throw Error("cannot write standard output: {}", error.message());
  return !error;
}

}  // namespace clview
