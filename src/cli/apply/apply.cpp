#include "cli/apply/apply.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <condition_variable>
#include <future>
#include <map>
#include <mutex>
#include <thread>

#include "cli/apply/device.hpp"
#include "cli/apply/progress.hpp"
#include "cli/apply/stream.hpp"
#include "cli/apply/targets.hpp"
#include "io/image_file.hpp"
#include "system/error.hpp"
#include "system/files/streams.hpp"
#include "system/process/signals.hpp"

namespace clview {
namespace {

constexpr std::size_t most_workers = 16;
constexpr std::size_t memory_budget = 500'000'000;  // for the decoded inputs that are being worked on at one time
constexpr std::size_t files_worth_specialising = 100;

// Each worker takes a file from reading to writing, and has the device to itself in between. So while one file is in
// the kernels, others are being decoded and encoded.
class Batch {
 public:
  Batch(const CommonOptions& common, const ApplyOptions& options)
      : common_(common),
        options_(options),
        targets_(plan_targets(options)),
        standard_output_(options.output == "-" ? take_standard_output() : Descriptor()),
        device_(common),
        progress_(targets_.size()),
        finished_(targets_.size()) {}

  // Returns whether every file was done.
  bool run() {
    if (targets_.size() > 1) catch_quit_signals();
    const std::size_t count =
        std::min<std::size_t>({targets_.size(), std::thread::hardware_concurrency() + 1, most_workers});
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < count) helpers.push_back(std::async(std::launch::async, [this] { work(); }));
    work();
    for (std::future<void>& helper : helpers) helper.get();
    if (fatal_) std::rethrow_exception(fatal_);
    progress_.end();
    if (std::ranges::contains(finished_, false)) report_interruption();
    if (progress_.failed() > 0 && targets_.size() > 1) {
      throw Error("{} of {} files failed", progress_.failed(), targets_.size());
    }
    return progress_.failed() == 0;
  }

 private:
  enum class Fate { done, failed, abandoned };

  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      // Until one picture has been seen, nothing is known about how many fit.
      room_.wait(lock, [this] { return active_ == 0 || (largest_ > 0 && (active_ + 1) * largest_ <= memory_budget); });
      if (next_ == targets_.size() || fatal_ || quit_signalled()) return;
      const std::size_t index = next_++;
      ++active_;
      lock.unlock();
      std::vector<std::string> messages;
      const Fate fate = process(targets_[index], messages);
      lock.lock();
      --active_;
      finished_[index] = fate != Fate::abandoned;
      if (!fatal_ && finished_[index]) progress_.finish_file(fate == Fate::done, messages);
      room_.notify_all();
    }
  }

  // Files are begun in order, so those that are left are a few that were in hand, and then all from some point on.
  [[noreturn]] void report_interruption() const {
    std::vector<std::string> left;
    for (std::size_t index = 0; index < next_; ++index) {
      if (!finished_[index]) left.push_back(targets_[index].input.string());
    }
    if (next_ < targets_.size()) left.push_back(fmt::format("every input from {} on", targets_[next_].input.string()));
    const bool in_place = std::ranges::any_of(targets_, &Target::in_place);
    fmt::print(stderr, "clview: interrupted: {} of {} files were done, and {} failed. Not done: {}. {}\n",
               std::ranges::count(finished_, true) - progress_.failed(), targets_.size(), progress_.failed(),
               fmt::join(left, ", "),
               in_place ? "The same command would filter the done ones twice" : "--skip-existing does the rest");
    end_by_quit_signal();
  }

  void write(const Target& target, int pages, const std::function<std::shared_ptr<const Image>(int)>& page,
             Notices& notices) {
    const WriteOptions options{.quality = options_.quality,
                               .plain = options_.plain,
                               .replace = target.replace,
                               .metadata = options_.metadata,
                               .replaces_source = target.in_place,
                               .depth_was_chosen = common_.settings.depth.has_value()};
    write_pages(target.output, standard_output_ ? std::move(standard_output_) : Descriptor(), pages, page, options,
                notices);
  }

  Fate process(const Target& target, std::vector<std::string>& messages) {
    try {
      Notices read_notices;
      Notices write_notices;
      std::optional<ImageFile> file(target.input);
      const bool every_page = output_format(target.output).pages;
      const int pages = every_page ? file->page_count() : 1;
      const auto filtered_page = [&](int index) {
        if (index > 0 && quit_signalled()) throw Abandoned();
        auto image = std::make_shared<const Image>(every_page ? file->page(index, read_notices)
                                                              : file->first_page(read_notices));
        if (index + 1 == pages) file.reset();
        note_size(image->bytes().size());
        image = filter(std::move(image), target);
        if (has_custom_kernel(common_.chain) && image->is_invisible())
          write_notices.emplace_back("it is wholly transparent; if the kernel does not write alpha, add alpha=keep");
        return image;
      };
      write(target, pages, filtered_page, write_notices);
      for (const auto& [path, notices] : {std::pair(target.input, read_notices), {target.output, write_notices}}) {
        for (const std::string& notice : notices) {
          // Each page has much the same to say.
          const std::string message = path.string() + ": " + notice;
          if (!std::ranges::contains(messages, message)) messages.push_back(message);
        }
      }
      return Fate::done;
    } catch (const Abandoned&) {
      return Fate::abandoned;
    } catch (const UsageError& error) {  // the input's name is that of a type which is not written
      messages.push_back(describe(error) + ", with --format");
    } catch (const std::exception& error) {
      messages.push_back(describe(error));
    }
    return Fate::failed;
  }

  std::shared_ptr<const Image> filter(std::shared_ptr<const Image> image, const Target& target) {
    Job job{.image = std::move(image), .chain = common_.chain, .settings = common_.settings, .method = common_.method};
    const ChainSettings settings = settings_for_output(common_.settings, target.output);
    if (!ApplyDevice::is_needed_for(job)) return job.image;
    job.settings = settings;

    const std::scoped_lock turn(device_mutex_);
    Pipeline& pipeline = started_pipeline();
    try {
      pipeline.load(job, {.specialise = targets_.size() >= files_worth_specialising});
      const auto heed_signals = [](Progress /*progress*/) {
        if (quit_signalled()) throw Abandoned();
      };
      return std::make_shared<const Image>(pipeline.run({.clock = {.take = ++takes_}, .report = heed_signals}));
    } catch (const Abandoned&) {
      throw;
    } catch (const UsageError&) {
      stop_batch();  // the chain itself is wrong
      throw;
    } catch (const std::exception& error) {
      // A build log is worth reading once.
      const auto [failure, is_new] = first_to_meet_.emplace(describe(error), target.input.string());
      if (!is_new) throw Error("cannot filter {}, for the same reason as {}", target.input.string(), failure->second);
      throw Error("cannot filter {}: {}", target.input.string(), failure->first);
    }
  }

  Pipeline& started_pipeline() {
    try {
      return device_.pipeline();
    } catch (...) {
      stop_batch();
      throw;
    }
  }

  // For the exception being handled, if every other file would meet it too.
  void stop_batch() {
    const std::scoped_lock lock(mutex_);
    fatal_ = std::current_exception();
  }

  void note_size(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    largest_ = std::max(largest_, bytes);
    room_.notify_all();
  }

  const CommonOptions& common_;
  const ApplyOptions& options_;
  const std::vector<Target> targets_;
  Descriptor standard_output_;

  std::mutex device_mutex_;
  std::uint32_t takes_ = 0;  // no file is another's previous frame
  const ApplyDevice device_;
  std::map<std::string, std::string> first_to_meet_;  // for each failure, an input

  std::mutex mutex_;  // guards the rest
  std::condition_variable room_;
  ProgressBar progress_;
  std::vector<bool> finished_;  // done or failed
  std::size_t next_ = 0;
  std::size_t active_ = 0;
  std::size_t largest_ = 0;
  std::exception_ptr fatal_;
};

}  // namespace

int run_apply(const CommonOptions& common, const ApplyOptions& options) {
  if (!options.raw) return Batch(common, options).run() ? 0 : 1;
  if (options.inputs != std::vector<std::filesystem::path>{"-"} || options.output != "-" || !options.format.empty()) {
    throw UsageError("--raw is for raw RGBA8 video from one pipe to another: clview apply - -o - --raw WxH");
  }
  filter_stream(common, *options.raw);
  return 0;
}

}  // namespace clview
