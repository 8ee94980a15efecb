#pragma once

#include <cstddef>
#include <cstdio>
#include <span>

#include "system/files/descriptor.hpp"

namespace clview {

enum class StandardStream { input, output, error };

bool is_terminal(StandardStream stream);

// Standard input, read in large blocks by one thread, which another thread can interrupt.
class InputStream {
 public:
  InputStream();

  // Fills the buffer unless the stream ends or is interrupted first. Returns how many bytes came.
  std::size_t read(std::span<std::byte> buffer);

  // Ends the read in progress and every later one.
  void interrupt() { interrupt_sender_ = {}; }

 private:
  Descriptor interrupt_receiver_;
  Descriptor interrupt_sender_;
};

// Standard output, for results alone. What else is printed, such as by a kernel's printf, goes to standard error.
Descriptor take_standard_output();
// The same as a file to print to, which stays open.
std::FILE* results_file();

// Takes standard output, and writes it in large blocks.
class OutputStream {
 public:
  OutputStream();

  // Returns false if the reader has closed the pipe. Throws Error for any other failure.
  [[nodiscard]] bool write(std::span<const std::byte> bytes) const;

 private:
  Descriptor descriptor_;
};

}  // namespace clview
