#include "viewer/services/background_jobs.hpp"

#include <algorithm>

#include "system/error.hpp"

namespace clview::viewer {

namespace {

std::string summarise(const std::vector<Verdict>& verdicts) {
  const auto failed = std::ranges::find_if(verdicts, &Verdict::failed);
  if (failed != verdicts.end()) {
    throw Error("{} fails verification: {}; try another method or driver", failed->filter,
                to_text(*failed->comparison));
  }
  const auto checked = std::ranges::count_if(verdicts, [](const Verdict& v) { return v.comparison.has_value(); });
  if (checked == 0) return "nothing to verify: only the built-in filters have a reference";
  std::string summary = fmt::format("verified: {} the reference",
                                    checked == 1 ? "1 stage matches" : fmt::format("{} stages match", checked));
  for (const Verdict& verdict : verdicts) {
    if (!verdict.comparison) summary += "; skipped " + verdict.filter;
  }
  return summary;
}

}  // namespace

void BackgroundJobs::save(Job job, FrameClock clock, const std::filesystem::path& path, std::optional<int> quality) {
  if (saving()) throw Error("the last picture is still being saved; try again in a moment");
  if (std::error_code left_to_the_write; exists(path, left_to_the_write)) {
    throw Error("{} is already there, and the window never replaces a file; choose another name", path.string());
  }
  job.settings = settings_for_output(job.settings, path);
  saving_ = Task<Notices>([device = device_, job = std::move(job), clock, path, quality] {
    Session session(device.get(), Compiler::child);
    Pipeline pipeline(session);
    pipeline.load(job);
    Notices notices;
    write_image(path, pipeline.run({.clock = clock, .interactive = true}), {.quality = quality, .replace = false},
                notices);
    notices.push_back("saved " + path.string());
    return notices;
  });
}

void BackgroundJobs::verify(const Job& job) {
  if (verifying()) return;
  verdicts_.clear();
  verifying_ = Verification([device = device_, job, stop = stop_verifying_.get_token()] {
    Session session(device.get(), Compiler::child);
    return verify_job(session, job, {.interactive = true, .stop = stop});
  });
}

void BackgroundJobs::forget_verdicts() {
  verdicts_.clear();
  if (!verifying()) return;
  std::exchange(stop_verifying_, {}).request_stop();
  abandoned_.push_back(std::move(verifying_));
}

bool BackgroundJobs::update(Messages& messages) {
  std::erase_if(abandoned_, std::mem_fn(&Verification::ready));
  const bool saved = saving_.ready();
  if (saved) collect_save(messages);

  const bool verified = verifying_.ready();
  if (verified) {
    messages.attempt(Topic::action, [&] {
      verdicts_ = verifying_.take();
      messages.notify(summarise(verdicts_));
    });
  }
  return saved || verified;
}

bool BackgroundJobs::finish(Messages& messages) {
  forget_verdicts();
  return !saving() || collect_save(messages);
}

bool BackgroundJobs::collect_save(Messages& messages) {
  return messages.attempt(Topic::action, [&] { messages.notify(saving_.take()); });
}

}  // namespace clview::viewer
