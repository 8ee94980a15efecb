#include "compute/programs/program_cache.hpp"

#include <algorithm>

#include "compute/job.hpp"
#include "compute/programs/binary_store.hpp"
#include "core/filters/chain.hpp"
#include "system/error.hpp"
#include "system/process/process.hpp"

namespace clview {
namespace {

// Specialised and custom kernels have no end, so of those not in use only the latest stay in memory. All the custom
// kernels of a chain must be there at once before it can run.
constexpr std::size_t most_idle_specialised = 12;
constexpr std::size_t most_idle_custom = max_filters + 1;

// A waiting child holds a context of its own on the device.
constexpr std::chrono::seconds idle_child_lifetime{20};
// Long enough to be reported, and to keep a kernel that crashes the compiler from being built without a pause.
constexpr std::chrono::seconds passing_failure_lifetime{2};

}  // namespace

ProgramCache::ProgramCache(cl::Context context, Device device, Compiler compiler)
    : context_(std::move(context)), device_(std::move(device)), compiler_(compiler) {}

std::shared_ptr<const Program> ProgramCache::get(const ProgramSource& source, const std::stop_token& stop) {
  std::shared_ptr<const Program> program = find(source);
  if (program) return program;
  if (compiler_ == Compiler::in_process) {
    BuildChild child(Priority::normal);
    Entry built = build(source, source.quiet ? &child : nullptr, {});
    const std::scoped_lock lock(mutex_);
    remember(std::move(built));
    return request_locked(source);
  }
  std::unique_lock lock(mutex_);
  if (!changed_.wait(lock, stop, [&] { return (program = request_locked(source)) != nullptr; })) throw Abandoned();
  return program;
}

std::shared_ptr<const Program> ProgramCache::request(const ProgramSource& source) {
  const std::scoped_lock lock(mutex_);
  return request_locked(source);
}

std::shared_ptr<const Program> ProgramCache::request_locked(const ProgramSource& source) {
  // On a busy machine, the idle builder may take many times as long.
  if (const Entry* entry = look_up(source); entry != nullptr && entry->builder != &idle_) {
    if (!entry->failure.empty()) throw Error("{}", entry->failure);
    return entry->program;
  }
  enqueue(urgent_, source);
  return nullptr;
}

std::shared_ptr<const Program> ProgramCache::find(const ProgramSource& source) {
  const std::scoped_lock lock(mutex_);
  const Entry* entry = look_up(source);
  return entry != nullptr ? entry->program : nullptr;
}

void ProgramCache::prefetch(const std::vector<ProgramSource>& sources) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(idle_.queue, [](const ProgramSource& source) { return !source.pinned; });
  for (const ProgramSource& source : sources) {
    if (look_up(source) == nullptr) enqueue(idle_, source);
  }
}

void ProgramCache::keep_compiler_ready(bool ready) {
  const std::scoped_lock lock(mutex_);
  urgent_.stands_by = urgent_.must_warm_up = ready;
  if (ready) wake(urgent_);
}

ProgramCache::Entry ProgramCache::build(const ProgramSource& source, BuildChild* child,
                                        const std::stop_token& stop) const {
  const std::string text = full_text(source);
  const auto entry = [&](Program program) {
    return Entry{source, std::make_shared<const Program>(std::move(program))};
  };
  try {
    if (const auto stored = load_binary(device_, text)) return entry(from_binary(context_, device_, *stored));
  } catch (const cl::Error&) {  // NOLINT(bugprone-empty-catch): the driver refused it, so it is built again
  }
  try {
    if (child != nullptr) {
      const ProgramBinary binary = child->build(device_, text, stop);
      store_binary(device_, text, binary);
      return entry(from_binary(context_, device_, binary));
    }
    Program program = compile(context_, device_, text);
    store_binary(device_, text, to_binary(program));
    return entry(std::move(program));
  } catch (const CompileError& error) {
    return {source, nullptr, error.what()};
  } catch (const std::exception& error) {
    return {.source = source, .failure = describe(error), .expires = Clock::now() + passing_failure_lifetime};
  }
}

void ProgramCache::enqueue(Builder& builder, const ProgramSource& source) {
  if (std::ranges::contains(builder.queue, source)) return;
  builder.queue.push_back(source);
  wake(builder);
}

void ProgramCache::wake(Builder& builder) {
  if (!builder.thread.joinable()) {
    builder.thread = std::jthread([this, &builder](const std::stop_token& stop) { work(builder, stop); });
  }
  changed_.notify_all();
}

void ProgramCache::work(Builder& builder, const std::stop_token& stop) {
  give_way_to_other_threads();  // as a CPU driver's threads do in the window, or the compiler would starve them
  std::unique_lock lock(mutex_);
  const auto has_work = [&] { return !builder.queue.empty() || builder.must_warm_up; };
  const auto unlocked = [&](const auto& slow) {
    lock.unlock();
    slow();
    lock.lock();
  };
  while (!stop.stop_requested()) {
    if (!changed_.wait_for(lock, stop, idle_child_lifetime, has_work)) {
      if (!builder.stands_by) unlocked([&] { builder.child.end(); });
      continue;
    }
    if (builder.queue.empty()) {
      builder.must_warm_up = false;
      unlocked([&] { builder.child.warm_up(device_, stop); });
      continue;
    }
    const ProgramSource source = std::move(builder.queue.front());
    builder.queue.pop_front();
    if (const Entry* entry = look_up(source); entry != nullptr && entry->builder != &idle_) continue;
    remember({.source = source, .builder = &builder});
    Entry built;
    unlocked([&] { built = build(source, &builder.child, stop); });
    if (const Entry* entry = look_up(source); entry == nullptr || entry->builder == &builder)
      remember(std::move(built));
    changed_.notify_all();
  }
}

const ProgramCache::Entry* ProgramCache::look_up(const ProgramSource& source) {
  const auto entry = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& e) { return e.source == source; });
  if (entry == entries_.end() || entry->expires < Clock::now()) return nullptr;
  entries_.splice(entries_.begin(), entries_, entry);
  return &entries_.front();
}

void ProgramCache::remember(Entry entry) {
  std::size_t specialised = 0;
  std::size_t custom = 0;
  entries_.remove_if([&](const Entry& old) {
    if (old.source == entry.source) return true;
    if (old.source.pinned || old.builder != nullptr || old.program.use_count() > 1) return false;
    return old.source.file.empty() ? ++custom > most_idle_custom : ++specialised > most_idle_specialised;
  });
  entries_.push_front(std::move(entry));
}

}  // namespace clview
