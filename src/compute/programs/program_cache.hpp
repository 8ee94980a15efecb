#pragma once

#include <condition_variable>
#include <deque>
#include <list>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>

#include "compute/device/session.hpp"
#include "compute/programs/build_child.hpp"
#include "compute/programs/program.hpp"
#include "system/clock.hpp"

namespace clview {

// A session's programs: from memory, else from disk, else from the compiler.
// A source that does not compile throws whenever it is asked for. Any other failure is forgotten after a moment.
class ProgramCache {
 public:
  ProgramCache(cl::Context context, Device device, Compiler compiler);

  // Waits for the build. Throws Abandoned if it is stopped while a child process builds.
  std::shared_ptr<const Program> get(const ProgramSource& source, const std::stop_token& stop = {});

  // As get, but null while the program is built in the background, ahead of all others.
  std::shared_ptr<const Program> request(const ProgramSource& source);

  // Null if it is not built, or failed to build.
  std::shared_ptr<const Program> find(const ProgramSource& source);

  // Builds these in the background at low priority. Earlier ones that are not pinned, and not begun, are dropped.
  void prefetch(const std::vector<ProgramSource>& sources);

  // Whether a compiler stays running for the next request, as it should while a kernel's file may be edited.
  void keep_compiler_ready(bool ready);

 private:
  struct Builder;
  struct Entry {
    ProgramSource source;
    std::shared_ptr<const Program> program;
    std::string failure;
    const Builder* builder = nullptr;  // that is still at work on it
    Clock::time_point expires = Clock::time_point::max();
  };

  // Two, so that a kernel that someone waits for never queues behind one that nobody does.
  struct Builder {
    BuildChild child;
    std::deque<ProgramSource> queue;
    bool stands_by = false;
    bool must_warm_up = false;
    std::jthread thread;
  };

  Entry build(const ProgramSource& source, BuildChild* child, const std::stop_token& stop) const;
  std::shared_ptr<const Program> request_locked(const ProgramSource& source);
  void enqueue(Builder& builder, const ProgramSource& source);
  void wake(Builder& builder);
  void work(Builder& builder, const std::stop_token& stop);
  const Entry* look_up(const ProgramSource& source);
  void remember(Entry entry);

  cl::Context context_;
  Device device_;
  Compiler compiler_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Entry> entries_;  // most recently used first
  Builder urgent_{BuildChild(Priority::normal)};
  Builder idle_{BuildChild(Priority::lowest)};
};

}  // namespace clview
